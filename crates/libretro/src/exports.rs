//! The functions that a frontend calls, and the calls back to it.
//!
//! Every `unsafe` here rests on the frontend keeping to `libretro.h`: its callbacks have the types
//! that [`abi`] gives them, and its pointers are null or lead to what the header says. It calls from
//! one thread at a time, but may do so from within a callback, so the game is never borrowed across
//! one.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::{ptr, slice};

use astrocade::{FRAME_HZ, Picture};
use player::Lockstep;

use crate::{EXTENSIONS, Error, Game, Input, Options, Output, abi, input, video};

const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "\0");
const MESSAGE_FRAMES: c_uint = 360;

static CORE: Core = Core {
    frontend: RefCell::new(Frontend {
        environment: None,
        video_refresh: None,
        audio_sample_batch: None,
        input_poll: None,
        input_state: None,
    }),
    game: RefCell::new(None),
    output: RefCell::new(None),
};

/// The screen's memory, at an address that outlasts any machine. The frontend may write to it.
static RAM: [AtomicU8; 4096] = [const { AtomicU8::new(0) }; _];

struct Core {
    frontend: RefCell<Frontend>,
    game: RefCell<Option<Game>>,
    output: RefCell<Option<Output>>,
}

// SAFETY: the frontend calls from one thread at a time, and nothing in here is tied to a thread or
// shared with anything outside.
unsafe impl Sync for Core {}

#[derive(Clone, Copy)]
struct Frontend {
    environment: Option<abi::Environment>,
    video_refresh: Option<abi::VideoRefresh>,
    audio_sample_batch: Option<abi::AudioSampleBatch>,
    input_poll: Option<abi::InputPoll>,
    input_state: Option<abi::InputState>,
}

fn frontend() -> Frontend {
    *CORE.frontend.borrow()
}

/// Gives the frontend a command, and says whether it was understood.
///
/// # Safety
/// `data` has the type that the header gives for the command.
unsafe fn command<T: ?Sized>(command: c_uint, data: &mut T) -> bool {
    let data = ptr::from_mut(data).cast();
    // SAFETY: the caller's.
    (frontend().environment).is_some_and(|environment| unsafe { environment(command, data) })
}

/// A copy of a string of the frontend's.
///
/// # Safety
/// It is null, or ends with a NUL.
unsafe fn bytes_at(string: *const c_char) -> Option<Vec<u8>> {
    // SAFETY: the caller's.
    (!string.is_null()).then(|| unsafe { CStr::from_ptr(string) }.to_bytes().to_vec())
}

fn path_of(bytes: Vec<u8>) -> PathBuf {
    #[cfg(unix)]
    let name: std::ffi::OsString = std::os::unix::ffi::OsStringExt::from_vec(bytes);
    #[cfg(not(unix))]
    let name = String::from_utf8_lossy(&bytes).into_owned();
    name.into()
}

fn system_folder() -> Option<PathBuf> {
    let mut folder: *const c_char = ptr::null();
    // SAFETY: the command takes a `const char **`, and leaves null or a string there.
    let folder = unsafe {
        command(abi::ENVIRONMENT_GET_SYSTEM_DIRECTORY, &mut folder);
        bytes_at(folder)
    };
    folder.map(path_of)
}

fn options() -> Options {
    Options::read(|key| {
        let mut variable = abi::Variable {
            key: key.as_ptr(),
            value: ptr::null(),
        };
        // SAFETY: the command takes a `retro_variable`, and leaves null or a string as its value.
        let value = unsafe {
            command(abi::ENVIRONMENT_GET_VARIABLE, &mut variable);
            bytes_at(variable.value)
        };
        String::from_utf8(value?).ok()
    })
}

/// Shows a line, and logs it.
fn tell(text: &str) {
    let text = CString::new(text.replace(char::is_control, " ")).unwrap_or_default();
    let mut message = abi::Message {
        msg: text.as_ptr(),
        frames: MESSAGE_FRAMES,
    };
    let mut logger = abi::LogCallback { log: None };
    // SAFETY: these are the two commands' types, and the format takes one string.
    unsafe {
        command(abi::ENVIRONMENT_SET_MESSAGE, &mut message);
        command(abi::ENVIRONMENT_GET_LOG_INTERFACE, &mut logger);
        if let Some(log) = logger.log {
            let format = c"[astrojello] %s\n";
            log(abi::LOG_WARN as c_int, format.as_ptr(), text.as_ptr());
        }
    }
}

/// Does some work and says whether it went well. The user is told of an error, and of a panic,
/// which goes no further.
fn guarded(work: impl FnOnce() -> Result<bool, Error>) -> bool {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(is_done)) => return is_done,
        Ok(Err(error)) => tell(&error.to_string()),
        Err(_) => tell("astrojello has met a fault of its own. Restart, or load a state"),
    }
    false
}

/// Works the game, if there is one, with the frontend's copy of its memory kept in step.
fn with_game(work: impl FnOnce(&mut Game) -> Result<(), Error>) -> Result<bool, Error> {
    let Some(game) = &mut *CORE.game.borrow_mut() else {
        return Ok(false);
    };
    let before = *game.machine().console().ram();
    for (offset, (shared, byte)) in (0..).zip(RAM.iter().zip(before)) {
        if shared.load(Relaxed) != byte {
            game.poke(offset, shared.load(Relaxed));
        }
    }
    let outcome = work(game);
    share_ram(game);
    outcome.map(|()| true)
}

fn share_ram(game: &Game) {
    for (shared, &byte) in RAM.iter().zip(game.machine().console().ram()) {
        shared.store(byte, Relaxed);
    }
}

#[unsafe(no_mangle)]
extern "C" fn retro_api_version() -> c_uint {
    abi::API_VERSION
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_environment(callback: Option<abi::Environment>) {
    CORE.frontend.borrow_mut().environment = callback;
    let declared = Options::DECLARED.map(|(key, value)| (key.as_ptr(), value.as_ptr()));
    let mut variables: Vec<_> = (declared.into_iter().chain([(ptr::null(), ptr::null())]))
        .map(|(key, value)| abi::Variable { key, value })
        .collect();
    // SAFETY: these take a `bool`, and `retro_variable`s that end with an empty one.
    unsafe {
        command(abi::ENVIRONMENT_SET_SUPPORT_NO_GAME, &mut true);
        command(abi::ENVIRONMENT_SET_VARIABLES, &mut variables[..]);
    }
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_video_refresh(callback: Option<abi::VideoRefresh>) {
    CORE.frontend.borrow_mut().video_refresh = callback;
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_audio_sample(_: Option<abi::AudioSample>) {}

#[unsafe(no_mangle)]
extern "C" fn retro_set_audio_sample_batch(callback: Option<abi::AudioSampleBatch>) {
    CORE.frontend.borrow_mut().audio_sample_batch = callback;
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_input_poll(callback: Option<abi::InputPoll>) {
    CORE.frontend.borrow_mut().input_poll = callback;
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_input_state(callback: Option<abi::InputState>) {
    CORE.frontend.borrow_mut().input_state = callback;
}

#[unsafe(no_mangle)]
extern "C" fn retro_init() {}

#[unsafe(no_mangle)]
extern "C" fn retro_deinit() {
    retro_unload_game();
    guarded(|| Ok(CORE.output.take().is_some()));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_get_system_info(info: *mut abi::SystemInfo) {
    let system = abi::SystemInfo {
        library_name: c"astrojello".as_ptr(),
        library_version: VERSION.as_ptr().cast(),
        valid_extensions: EXTENSIONS.as_ptr(),
        // A recording may be larger than memory, and a zip may hold several programs.
        need_fullpath: true,
        block_extract: true,
    };
    // SAFETY: the frontend has room for one there.
    unsafe { info.write(system) };
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_get_system_av_info(info: *mut abi::SystemAvInfo) {
    let geometry = abi::GameGeometry {
        base_width: Picture::WIDTH as c_uint,
        base_height: Picture::HEIGHT as c_uint,
        max_width: video::MOST_WIDTH as c_uint,
        max_height: video::MOST_HEIGHT as c_uint,
        aspect_ratio: player::ASPECT,
    };
    let timing = abi::SystemTiming {
        fps: FRAME_HZ,
        sample_rate: Lockstep::SAMPLE_RATE.into(),
    };
    // SAFETY: the frontend has room for one there.
    unsafe { info.write(abi::SystemAvInfo { geometry, timing }) };
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_region() -> c_uint {
    abi::REGION_NTSC
}

/// Every socket has a hand control, and every port is read as a RetroPad.
#[unsafe(no_mangle)]
extern "C" fn retro_set_controller_port_device(_port: c_uint, _device: c_uint) {}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_load_game(info: *const abi::GameInfo) -> bool {
    guarded(|| {
        let (mut format, mut descriptors) = (abi::PIXEL_FORMAT_XRGB8888, input::descriptors());
        // SAFETY: `info` and its path are null or valid. The commands take an enum, and
        // `retro_input_descriptor`s that end with an empty one, whose names are static.
        let path = unsafe {
            if !command(abi::ENVIRONMENT_SET_PIXEL_FORMAT, &mut format) {
                return Err(Error::PixelFormat);
            }
            command(abi::ENVIRONMENT_SET_INPUT_DESCRIPTORS, &mut descriptors[..]);
            info.as_ref().and_then(|info| bytes_at(info.path))
        };
        let path = path.filter(|path| !path.is_empty()).map(path_of);
        let game = Game::load(path.as_deref(), system_folder().as_deref(), options())?;
        share_ram(&game);
        CORE.game.replace(Some(game));
        Ok(true)
    })
}

#[unsafe(no_mangle)]
extern "C" fn retro_load_game_special(_: c_uint, _: *const abi::GameInfo, _: usize) -> bool {
    false
}

#[unsafe(no_mangle)]
extern "C" fn retro_unload_game() {
    guarded(|| Ok(CORE.game.take().is_some()));
}

#[unsafe(no_mangle)]
extern "C" fn retro_reset() {
    guarded(|| {
        let options = options();
        with_game(|game| {
            game.options = options;
            game.restart()
        })
    });
}

#[unsafe(no_mangle)]
extern "C" fn retro_run() {
    guarded(|| {
        let (frontend, mut is_updated) = (frontend(), false);
        // SAFETY: the command takes a `bool`, and the callbacks only numbers.
        let input = unsafe {
            command(abi::ENVIRONMENT_GET_VARIABLE_UPDATE, &mut is_updated);
            if let Some(poll) = frontend.input_poll {
                poll();
            }
            Input::poll(|port, device, index, id| {
                (frontend.input_state).map_or(0, |state_of| state_of(port, device, index, id))
            })
        };
        let options = is_updated.then(options);
        let mut output = CORE.output.borrow_mut();
        let output = output.get_or_insert_default();
        let has_run = with_game(|game| {
            game.options = options.unwrap_or(game.options);
            game.run(input, output);
            Ok(())
        })?;
        if has_run {
            present(frontend, output);
        }
        Ok(has_run)
    });
}

fn present(frontend: Frontend, output: &Output) {
    for message in &output.messages {
        tell(message);
    }
    if let Some(refresh) = frontend.video_refresh {
        let (pixels, width) = (&output.pixels, output.width);
        let (height, pitch) = (pixels.len() / width, width * size_of::<u32>());
        // SAFETY: there are so many rows of that pitch.
        unsafe { refresh(pixels.as_ptr().cast(), width as _, height as _, pitch) };
    }
    let mut samples = &output.samples[..];
    while let Some(batch) = frontend.audio_sample_batch
        && !samples.is_empty()
    {
        // SAFETY: there are so many pairs.
        match unsafe { batch(samples.as_ptr().cast(), samples.len()) } {
            0 => break,
            taken => samples = samples.get(taken..).unwrap_or_default(),
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn retro_serialize_size() -> usize {
    let game = CORE.game.try_borrow();
    game.map_or(0, |game| game.as_ref().map_or(0, Game::state_size))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_serialize(data: *mut c_void, size: usize) -> bool {
    if data.is_null() {
        return false;
    }
    // SAFETY: the frontend has room for so many bytes there, which are initialised first.
    let buffer = unsafe {
        data.cast::<u8>().write_bytes(0, size);
        slice::from_raw_parts_mut(data.cast(), size)
    };
    guarded(|| with_game(|game| game.save(buffer)))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_unserialize(data: *const c_void, size: usize) -> bool {
    // SAFETY: the frontend has so many bytes there.
    let state = (!data.is_null()).then(|| unsafe { slice::from_raw_parts(data.cast(), size) });
    guarded(|| with_game(|game| game.restore(state.unwrap_or_default())))
}

/// There are no codes. The frontend's own cheats work through the system RAM.
#[unsafe(no_mangle)]
extern "C" fn retro_cheat_set(_index: c_uint, _is_enabled: bool, _code: *const c_char) {}

#[unsafe(no_mangle)]
extern "C" fn retro_cheat_reset() {}

#[unsafe(no_mangle)]
extern "C" fn retro_get_memory_data(id: c_uint) -> *mut c_void {
    match id {
        abi::MEMORY_SYSTEM_RAM => RAM.as_ptr().cast_mut().cast(),
        _ => ptr::null_mut(),
    }
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_memory_size(id: c_uint) -> usize {
    match id {
        abi::MEMORY_SYSTEM_RAM => RAM.len(),
        _ => 0,
    }
}
