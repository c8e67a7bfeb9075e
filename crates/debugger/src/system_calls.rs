//! The system ROM's calls: `RST $38`, a call byte, and perhaps arguments inline.

use crate::map;

/// Each call's name and then its inline arguments, as in `roms/include/system.inc`.
#[rustfmt::skip]
const CALLS: [&str; 64] = [
    "INTPC", "XINTC", "RCALL HL", "MCALL HL",
    "MRET", "MJUMP HL", "SUCK B", "ACTINT",
    "DECCTS C", "BMUSIC IX A HL", "EMUSIC", "SETOUT D B A",
    "COLSET HL", "FILL DE BC A", "RECTAN E D C B A", "VWRITR IX HL",
    "WRITR E D A HL", "WRITP E D A HL", "WRIT E D C B A HL", "WRITA DE C B A HL",
    "VBLANK IX E D", "BLANK E D B HL", "SAVE DE C B HL", "RESTOR DE HL",
    "SCROLL DE C B HL", "CHRDIS E D C A", "STRDIS E D C HL", "DISNUM E D C B HL",
    "RELABS A", "RELAB1 A", "VECTC IX C HL", "VECT IX HL",
    "KCTASC", "SENTRY DE", "DOIT HL", "DOITB HL",
    "PIZBRK", "MENU DE HL", "GETPAR BC A HL", "GETNUM E D C B HL",
    "PAWS B", "DISTIM E D C", "INCSCR HL", "INDEXN HL",
    "STOREN HL", "INDEXW HL", "INDEXB HL", "MOVE DE BC HL",
    "SHIFTU B HL", "BCDADD DE B HL", "BCDSUB DE B HL", "BCDMUL DE B HL",
    "BCDDIV DE B HL", "BCDCHS B HL", "BCDNEG DE B", "DADD DE B HL",
    "DSMG DE B", "DABS DE B", "NEGT B HL", "RANGED A",
    "QUIT", "SETB A HL", "SETW DE HL", "MSKTD DE C HL",
];

/// The registers that the bits of a mask stand for, in the order of their bytes.
const MASK_BITS: [(u8, &str); 8] = [
    (4, "IX"),
    (0, "E"),
    (1, "D"),
    (2, "C"),
    (3, "B"),
    (5, "A"),
    (6, "L"),
    (7, "H"),
];

/// Points to the masks of a program's own calls, less 64.
const USER_MASKS: u16 = 0x4FFB;

/// A call byte with what follows it.
pub(crate) struct SystemCall {
    pub byte: u8,
    /// Each register's name and value. A name of two letters is a word's.
    pub arguments: Vec<(&'static str, u16)>,
    /// In bytes, from the call byte on.
    pub length: u16,
}

impl SystemCall {
    /// Reads the call whose call byte is at an address.
    pub fn at(address: u16, read: impl Fn(u16) -> u8) -> Self {
        let mut call = Self {
            byte: read(address),
            arguments: Vec::new(),
            length: 1,
        };
        if !call.has_arguments() {
            return call;
        }
        let take = |call: &mut Self, register: &'static str| {
            let word = map::word(&read, address.wrapping_add(call.length));
            call.arguments.push((
                register,
                if register.len() == 1 {
                    word & 0xFF
                } else {
                    word
                },
            ));
            call.length += register.len() as u16;
        };
        call.row()
            .skip(1)
            .for_each(|register| take(&mut call, register));
        let mask = match call.name() {
            None => read(map::word(&read, USER_MASKS).wrapping_add((call.byte / 2).into())),
            Some("SUCK") => call.arguments[0].1 as u8,
            Some(_) => 0,
        };
        for (_, register) in MASK_BITS
            .into_iter()
            .filter(|(bit, _)| mask >> bit & 1 == 1)
        {
            take(&mut call, register);
        }
        call
    }

    pub fn is_name(name: &str) -> bool {
        CALLS.iter().any(|row| row.split(' ').next() == Some(name))
    }

    pub fn has_arguments(&self) -> bool {
        self.byte & 1 == 1
    }

    /// A program's own calls have none.
    pub fn name(&self) -> Option<&'static str> {
        self.row().next()
    }

    /// `FILL DE=$4000 BC=$0F00 A=$00`, where `word` spells a word.
    pub fn describe(&self, word: impl Fn(u16) -> String) -> String {
        let name = self.name().map_or_else(
            || format!("user call ${:02X}", self.byte & !1),
            str::to_owned,
        );
        let arguments = self
            .arguments
            .iter()
            .map(|&(register, value)| match register.len() {
                1 => format!("{register}=${value:02X}"),
                _ => format!("{register}={}", word(value)),
            });
        [name]
            .into_iter()
            .chain(arguments)
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn row(&self) -> impl Iterator<Item = &'static str> + use<> {
        CALLS
            .get(usize::from(self.byte / 2))
            .into_iter()
            .flat_map(|row| row.split(' '))
    }
}
