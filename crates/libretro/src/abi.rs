//! What is used of `libretro.h`, under its names less `RETRO_` or `retro_`. A test holds this
//! against the header.

#![expect(missing_docs, reason = "the header explains each")]

use std::ffi::{c_char, c_int, c_uint, c_void};

macro_rules! constants {
    ($($name:ident = $value:literal,)*) => {
        $(pub const $name: c_uint = $value;)*
        /// Each by its name.
        pub const CONSTANTS: &[(&str, c_uint)] = &[$((stringify!($name), $name)),*];
    };
}

constants! {
    API_VERSION = 1,
    REGION_NTSC = 0,
    MEMORY_SYSTEM_RAM = 2,
    PIXEL_FORMAT_XRGB8888 = 1,
    LOG_WARN = 2,

    ENVIRONMENT_SET_MESSAGE = 6,
    ENVIRONMENT_GET_SYSTEM_DIRECTORY = 9,
    ENVIRONMENT_SET_PIXEL_FORMAT = 10,
    ENVIRONMENT_SET_INPUT_DESCRIPTORS = 11,
    ENVIRONMENT_GET_VARIABLE = 15,
    ENVIRONMENT_SET_VARIABLES = 16,
    ENVIRONMENT_GET_VARIABLE_UPDATE = 17,
    ENVIRONMENT_SET_SUPPORT_NO_GAME = 18,
    ENVIRONMENT_GET_LOG_INTERFACE = 27,

    DEVICE_JOYPAD = 1,
    DEVICE_KEYBOARD = 3,
    DEVICE_ANALOG = 5,
    DEVICE_INDEX_ANALOG_LEFT = 0,
    DEVICE_INDEX_ANALOG_RIGHT = 1,
    DEVICE_ID_ANALOG_X = 0,
    DEVICE_ID_ANALOG_Y = 1,
    DEVICE_ID_JOYPAD_B = 0,
    DEVICE_ID_JOYPAD_Y = 1,
    DEVICE_ID_JOYPAD_SELECT = 2,
    DEVICE_ID_JOYPAD_START = 3,
    DEVICE_ID_JOYPAD_UP = 4,
    DEVICE_ID_JOYPAD_DOWN = 5,
    DEVICE_ID_JOYPAD_LEFT = 6,
    DEVICE_ID_JOYPAD_RIGHT = 7,
    DEVICE_ID_JOYPAD_A = 8,
    DEVICE_ID_JOYPAD_X = 9,
    DEVICE_ID_JOYPAD_L = 10,
    DEVICE_ID_JOYPAD_R = 11,
}

// The header begins these with `RETRO` alone. Other keys go by their ASCII codes.
pub const K_KP0: c_uint = 256;
pub const K_RSHIFT: c_uint = 303;
pub const K_LSHIFT: c_uint = 304;

pub type Environment = unsafe extern "C" fn(command: c_uint, data: *mut c_void) -> bool;
pub type VideoRefresh =
    unsafe extern "C" fn(data: *const c_void, width: c_uint, height: c_uint, pitch: usize);
pub type AudioSample = unsafe extern "C" fn(left: i16, right: i16);
pub type AudioSampleBatch = unsafe extern "C" fn(data: *const i16, frames: usize) -> usize;
pub type InputPoll = unsafe extern "C" fn();
pub type InputState =
    unsafe extern "C" fn(port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16;
pub type LogPrintf = unsafe extern "C" fn(level: c_int, format: *const c_char, ...);

#[repr(C)]
pub struct SystemInfo {
    pub library_name: *const c_char,
    pub library_version: *const c_char,
    pub valid_extensions: *const c_char,
    pub need_fullpath: bool,
    pub block_extract: bool,
}

#[repr(C)]
pub struct SystemAvInfo {
    pub geometry: GameGeometry,
    pub timing: SystemTiming,
}

#[repr(C)]
pub struct GameGeometry {
    pub base_width: c_uint,
    pub base_height: c_uint,
    pub max_width: c_uint,
    pub max_height: c_uint,
    pub aspect_ratio: f32,
}

#[repr(C)]
pub struct SystemTiming {
    pub fps: f64,
    pub sample_rate: f64,
}

#[repr(C)]
pub struct GameInfo {
    pub path: *const c_char,
    pub data: *const c_void,
    pub size: usize,
    pub meta: *const c_char,
}

#[repr(C)]
pub struct Variable {
    pub key: *const c_char,
    pub value: *const c_char,
}

#[repr(C)]
pub struct InputDescriptor {
    pub port: c_uint,
    pub device: c_uint,
    pub index: c_uint,
    pub id: c_uint,
    pub description: *const c_char,
}

#[repr(C)]
pub struct Message {
    pub msg: *const c_char,
    pub frames: c_uint,
}

#[repr(C)]
pub struct LogCallback {
    pub log: Option<LogPrintf>,
}
