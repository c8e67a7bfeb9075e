//! The clipboard. Each error is a line for the user.

/// On Linux, what was copied lasts only as long as this does.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub fn paste(&mut self) -> Result<String, String> {
        match self.connect().and_then(arboard::Clipboard::get_text) {
            Ok(text) if !text.is_empty() => Ok(text),
            Ok(_) | Err(arboard::Error::ContentNotAvailable) => {
                Err("There is no text on the clipboard".to_owned())
            }
            Err(error) => Err(format!("Cannot paste: {}", cause(&error))),
        }
    }

    pub fn copy(&mut self, text: &str) -> Result<(), String> {
        self.connect()
            .and_then(|clipboard| clipboard.set_text(text))
            .map_err(|error| format!("Cannot copy: {}", cause(&error)))
    }

    fn connect(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.0.insert(clipboard))
    }
}

fn cause(error: &arboard::Error) -> String {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    match error {
        // arboard has fallen back to X11, and speaks only of that.
        arboard::Error::Unknown { .. } if is_set("WAYLAND_DISPLAY") && !is_set("DISPLAY") => {
            "this Wayland desktop offers neither the data-control protocol nor XWayland".to_owned()
        }
        arboard::Error::Unknown { description } => description.clone(),
        other => other.to_string(),
    }
}
