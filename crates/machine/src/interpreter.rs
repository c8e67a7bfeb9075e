//! What can be seen of a BASIC in the console's memory: its program, its variables and its place.
//!
//! This only looks, for the debugger and the workbench. Loading and playing never depend on it.
//! Our BASIC keeps the addresses that are known of Bally's, so one map serves both.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use astrocade::Console;
use basic::{Dialect, GO};

use crate::machine::Machine;
use crate::roms::{self, Role};
use crate::screen;

/// The make-believe address of the program's first byte. It lies in the low bits of the pixels.
const TEXT: u16 = 0xA000;
/// The program's 1800 bytes, and the two that mark its end.
const TEXT_BYTES: u16 = 1802;
const LETTERS: u16 = 0x4E6E;
const LINE_BUFFER: Range<u16> = 0x4ED4..0x4F3C;
const STACK: Range<u16> = 0x4F3C..0x4FEF;

/// These are true of our BASIC, and guesses at Bally's. A program is only read from Bally's if it
/// makes sense by them from end to end.
mod guessed {
    /// Holds the address of `@(0)`, which follows the program's end mark.
    pub const ARRAY_POINTER: u16 = 0x4E52;
    /// The second byte of that mark, where a line has the high byte of its number.
    pub const END_MARK: u8 = 0xFF;

    /// A byte of the program, from the two bytes of the screen that hold it.
    pub fn text_byte(first: u8, second: u8) -> u8 {
        (first & 0x55) << 1 | second & 0x55
    }
}

/// The variables that follow `Z` in our BASIC. Where Bally's has them is unknown.
const OWN_NAMES: [&str; 7] = ["BC", "FC", "NT", "CX", "CY", "XY", "RM"];
/// How the routines `statement` and `prompt` of our BASIC begin, in every release.
const OWN_STATEMENT: &[u8] = &[0x3A, 0x6D, 0x4E, 0xB7, 0xC4];
const OWN_PROMPT: &[u8] = &[0x31, 0xEF, 0x4F, 0x21, 0x00, 0x00, 0xE5, 0x22];

/// A BASIC whose memory is known: ours, or Bally's as far as it has been described.
#[derive(Clone, Copy, Debug)]
pub struct Interpreter {
    /// Where ours begins each statement, and where it goes when a program has stopped.
    routines: Option<[u16; 2]>,
}

/// A line of the program in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredLine {
    /// Its number.
    pub number: u16,
    /// What follows the number, without its GO.
    codes: Vec<u8>,
    /// The make-believe address of the first of those.
    address: u16,
}

impl StoredLine {
    /// The line as it would be typed, with its GO.
    pub fn tape_bytes(&self) -> Vec<u8> {
        /// The line buffer may have no room for a space after the number.
        const LONGEST: usize = 104;
        let number = self.number.to_string();
        let space = if number.len() + self.codes.len() < LONGEST {
            " "
        } else {
            ""
        };
        [number.as_bytes(), space.as_bytes(), &self.codes, &[GO]].concat()
    }
}

impl fmt::Display for StoredLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(basic::write_magazine_listing(&self.tape_bytes()).trim_end())
    }
}

/// What BASIC is about to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Begin the line with this number.
    Line(u16),
    /// Go on in the middle of it.
    Within(u16),
    /// Leave the program, or do something that is no part of it.
    Outside,
}

impl Interpreter {
    /// The machine's BASIC, if it is one of those.
    pub fn of(machine: &Machine) -> Option<Self> {
        let image = machine.firmware().cartridge.as_ref()?.bytes();
        let find = |code: &[u8]| {
            let offset = image.windows(code.len()).position(|bytes| bytes == code)?;
            Some(0x2000 + offset as u16)
        };
        if machine.own_roms().cartridge {
            let routines = Some([find(OWN_STATEMENT)?, find(OWN_PROMPT)?]);
            return Some(Self { routines });
        }
        let is_ballys = roms::identify(image)?.role == Role::Basic(Dialect::Bally);
        is_ballys.then_some(Self { routines: None })
    }

    /// Whether it is ours, of which every [`Turn`] can be seen.
    pub fn is_own(self) -> bool {
        self.routines.is_some()
    }

    /// The program, unless the memory makes no sense, as it does not while a line is being stored.
    pub fn lines(self, console: &Console) -> Option<Vec<StoredLine>> {
        let end = array_start(console)?;
        let text: Vec<u8> = (TEXT..end).map(|at| text_byte(console, at)).collect();
        let (mut rest, mut lines) = (&text[..], Vec::<StoredLine>::new());
        while !matches!(rest, [_, guessed::END_MARK]) {
            let (number, after) = rest.split_first_chunk()?;
            let number = u16::from_le_bytes(*number);
            let length = after.iter().position(|&code| code == GO)?;
            if !(lines.last().map_or(0, |last| last.number) + 1..0x8000).contains(&number) {
                return None;
            }
            lines.push(StoredLine {
                number,
                codes: after[..length].to_vec(),
                address: end - after.len() as u16,
            });
            rest = &after[length + 1..];
        }
        Some(lines)
    }

    /// Which of the program's lines is running, by the place in it that BASIC holds in DE or has
    /// put on the stack. That is right at nearly every moment, and asks for no stepping.
    pub fn running_line(self, console: &Console, lines: &[StoredLine]) -> Option<u16> {
        let cpu = console.cpu();
        let stack = (cpu.sp..STACK.end - 1).step_by(2);
        let stacked = stack
            .take_while(|at| STACK.contains(at))
            .map(|at| word(console, at));
        let places: Vec<u16> = [cpu.de()].into_iter().chain(stacked).collect();
        let number_at = |&place: &u16| Some(line_at(lines, place)?.number);
        // A typed line goes through the program too, to list it or to find its place in it.
        let oldest = places
            .iter()
            .rfind(|it| LINE_BUFFER.contains(it) || number_at(it).is_some());
        number_at(oldest?).and(places.iter().find_map(number_at))
    }

    /// What BASIC is about to do, if the next instruction is one at which ours turns to something.
    pub fn turn(self, console: &Console) -> Option<Turn> {
        let [statement, prompt] = self.routines?;
        if console.is_about_to_run(prompt) {
            return Some(Turn::Outside);
        } else if !console.is_about_to_run(statement) {
            return None;
        }
        let (lines, place) = (self.lines(console).unwrap_or_default(), console.cpu().de());
        Some(match line_at(&lines, place) {
            Some(line) if line.address == place => Turn::Line(line.number),
            Some(line) => Turn::Within(line.number),
            None => Turn::Outside,
        })
    }

    /// `A` to `Z`, and in our BASIC the variables with two letters.
    pub fn variables(self) -> impl Iterator<Item = Variable> {
        let named = if self.is_own() { OWN_NAMES.len() } else { 0 };
        (0..26 + named as u16).map(Variable::Named)
    }

    /// The bytes that are free, which is `SZ`.
    pub fn free(self, console: &Console) -> Option<u16> {
        Some(TEXT + TEXT_BYTES - array_start(console)?)
    }

    /// The array, up to its last element that is not 0.
    pub fn array(self, console: &Console) -> Vec<i16> {
        let elements = (0..).map_while(|index| Variable::Element(index).value(console));
        let mut array: Vec<i16> = elements.collect();
        array.truncate(
            array
                .iter()
                .rposition(|&it| it != 0)
                .map_or(0, |last| last + 1),
        );
        array
    }
}

/// The word and the line of the error with which the last command ended, as any BASIC shows them.
pub fn faulty_line(machine: &Machine) -> Option<(&'static str, u16)> {
    let complaint = screen::complaints(machine.picture(), machine.font()).pop();
    let complaint = complaint.filter(|it| screen::commands(&it.below).count() == 1)?;
    let number = complaint.line?.split(' ').next()?.parse().ok()?;
    Some((complaint.word, number))
}

/// Something of BASIC's that has a name and a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    /// The one that lies so many after `A`.
    Named(u16),
    /// An element of the array.
    Element(u16),
}

impl Variable {
    /// Its value, unless it is an element for which there is no room.
    pub fn value(self, console: &Console) -> Option<i16> {
        match self {
            Self::Named(_) => Some(word(console, self.address()?) as i16),
            Self::Element(index) => {
                let at = array_start(console)?.checked_add(index.checked_mul(2)?)?;
                let bytes = || [at, at + 1].map(|at| text_byte(console, at));
                (at <= TEXT + TEXT_BYTES).then(|| i16::from_le_bytes(bytes()))
            }
        }
    }

    /// Where its two bytes are. An element has no such place.
    pub fn address(self) -> Option<u16> {
        match self {
            Self::Named(index) => Some(LETTERS + 2 * index),
            Self::Element(_) => None,
        }
    }
}

impl FromStr for Variable {
    type Err = ();

    /// `A`, `BC` or `@(3)`, in any case.
    fn from_str(name: &str) -> Result<Self, ()> {
        if let Some(index) = name.strip_prefix("@(").and_then(|it| it.strip_suffix(')')) {
            return index.parse().map(Self::Element).map_err(drop);
        }
        let mut named = (0..26 + OWN_NAMES.len() as u16).map(Self::Named);
        let found = named.find(|variable| variable.to_string().eq_ignore_ascii_case(name));
        found.ok_or(())
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Named(index @ ..26) => write!(formatter, "{}", char::from(b'A' + index as u8)),
            Self::Named(index) => formatter.write_str(OWN_NAMES[usize::from(index) - 26]),
            Self::Element(index) => write!(formatter, "@({index})"),
        }
    }
}

/// The line in whose codes, or at whose GO, a make-believe address lies.
fn line_at(lines: &[StoredLine], place: u16) -> Option<&StoredLine> {
    let line = lines.iter().rfind(|line| line.address <= place)?;
    (usize::from(place - line.address) <= line.codes.len()).then_some(line)
}

fn array_start(console: &Console) -> Option<u16> {
    let start = word(console, guessed::ARRAY_POINTER);
    (TEXT + 2..=TEXT + TEXT_BYTES)
        .contains(&start)
        .then_some(start)
}

fn text_byte(console: &Console, address: u16) -> u8 {
    let offset = 2 * usize::from(address - TEXT);
    guessed::text_byte(console.ram()[offset], console.ram()[offset + 1])
}

fn word(console: &Console, address: u16) -> u16 {
    u16::from_le_bytes([console.peek(address), console.peek(address + 1)])
}
