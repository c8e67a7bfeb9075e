//! The core's options. Frontends store their keys and values, so those never change.

use std::ffi::CStr;

use astrocade::Expansion;

const ROMS: &CStr = c"astrojello_roms";
const RAM: &CStr = c"astrojello_ram";
const PROGRAM: &CStr = c"astrojello_program";
const LOADING: &CStr = c"astrojello_loading";

/// What the user has chosen.
#[derive(Clone, Copy, Default)]
pub struct Options {
    pub(crate) own_roms: bool,
    pub(crate) expansion: Expansion,
    /// Which of a file's programs, from 0.
    pub(crate) program: usize,
    /// Whether nothing runs ahead.
    pub(crate) is_authentic: bool,
}

impl Options {
    /// Each option's key, and its label and values as a frontend wants them, the default first.
    pub const DECLARED: [(&CStr, &CStr); 4] = [
        (ROMS, c"ROMs (on restart); Bally's if present|astrojello's own"),
        (
            RAM,
            c"RAM expansion (on restart); none|blue_ram_4k|blue_ram_16k|blue_ram_32k|viper_sys1|lil_white_ram|rl64_ram",
        ),
        (
            PROGRAM,
            c"Program on the tape or in the zip (on restart); 1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|16|17|18|19|20",
        ),
        (LOADING, c"Loading, typing and the computer's turn; run ahead|real time"),
    ];

    /// From the value of each key. One that is missing or unknown is the default.
    pub fn read(value_of: impl Fn(&CStr) -> Option<String>) -> Self {
        let value_of = |key| value_of(key).unwrap_or_default();
        Self {
            own_roms: value_of(ROMS) == "astrojello's own",
            expansion: value_of(RAM).parse().unwrap_or_default(),
            program: (value_of(PROGRAM).parse::<usize>()).map_or(0, |it| it.saturating_sub(1)),
            is_authentic: value_of(LOADING) == "real time",
        }
    }
}
