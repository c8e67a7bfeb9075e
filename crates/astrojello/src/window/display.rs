//! Connects to the display.

use anyhow::{Result, anyhow};
use winit::event_loop::{EventLoop, EventLoopBuilder};

/// The event loop. It can be made only once, even if that fails.
pub fn event_loop() -> Result<EventLoop<()>> {
    let mut builder = EventLoop::builder();
    let mut causes = choose(&mut builder);
    builder.build().map_err(|error| {
        // winit starts with the place in its own source.
        let error = error.to_string();
        let cause = error
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(error.as_str(), |(_, cause)| cause);
        causes.push(cause.trim_end_matches('.').to_owned());
        anyhow!(
            "there is no display to open a window on ({}); `astrojello run` works without one",
            causes.join("; ")
        )
    })
}

/// Turns to X11 if `WAYLAND_DISPLAY` is left over from another session, and says why.
#[cfg(all(unix, not(target_os = "macos")))]
fn choose(builder: &mut EventLoopBuilder<()>) -> Vec<String> {
    use std::env::var_os;
    use std::os::unix::net::UnixStream;
    use std::path::PathBuf;

    use winit::platform::x11::EventLoopBuilderExtX11;

    let variable = |name| var_os(name).filter(|value| !value.is_empty());
    let (Some(name), None) = (variable("WAYLAND_DISPLAY"), variable("WAYLAND_SOCKET")) else {
        return Vec::new();
    };
    let socket = PathBuf::from(variable("XDG_RUNTIME_DIR").unwrap_or_default()).join(&name);
    let Err(error) = UnixStream::connect(socket) else {
        return Vec::new();
    };
    let name = name.display();
    let cause = format!("WAYLAND_DISPLAY is {name}, where nothing answers: {error}");
    if variable("DISPLAY").is_some() {
        crate::commands::tell(format_args!("{cause}; trying X11"));
        builder.with_x11();
    }
    vec![cause]
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
fn choose(_: &mut EventLoopBuilder<()>) -> Vec<String> {
    Vec::new()
}
