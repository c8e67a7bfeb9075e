//! A console with our BASIC in it, worked harder and read more strictly than the harness does:
//! keys at the fastest promised rate, tape bytes back to back, the screen cell by cell.

use std::sync::LazyLock;

use astrocade::{CLOCK_HZ, Cartridge, Console, Expansion, Key, SystemRom};
use basic::Press;

/// Codes that [`Rig::type_codes`] takes for the keys that have none.
pub const HALT: u8 = 1;
pub const PAUSE: u8 = 2;
pub const GO_PLUS_TEN: u8 = 3;

/// Frames for which a key is held, and then released.
const KEY_FRAMES: u32 = 3;
const FASTEST_TAPE: f64 = 1.3;
const TEXT_END: u16 = 0x4E52;
const VARIABLES: u16 = 0x4E6E;

#[derive(Clone)]
pub struct Rig {
    pub console: Console,
}

impl Rig {
    /// At the first prompt.
    pub fn new() -> Self {
        static STARTED: LazyLock<Rig> = LazyLock::new(|| Rig::with_system(roms::SYSTEM));
        STARTED.clone()
    }

    pub fn with_system(image: &[u8]) -> Self {
        Self::with_roms(image, roms::BASIC)
    }

    pub fn with_roms(system: &[u8], basic: &[u8]) -> Self {
        let cartridge = Cartridge::new(basic).unwrap();
        let system = SystemRom::new(system).unwrap();
        let mut console = Console::new(system, Some(cartridge), Expansion::None);
        console.set_drawing(false);
        console.watch_system_rom(roms::SYSTEM_OFFERED, roms::SYSTEM_UNUSED);
        let mut rig = Self { console };
        rig.settle();
        rig
    }

    /// Waiting for a tape.
    pub fn listening() -> Self {
        static LISTENING: LazyLock<Rig> = LazyLock::new(|| {
            let mut rig = Rig::new();
            rig.enter(":INPUT\n");
            rig
        });
        LISTENING.clone()
    }

    /// At the prompt on a clear screen, with this listing stored.
    pub fn with_program(listing: &str) -> Self {
        let mut rig = Self::listening();
        rig.play(&codes(&format!("{listing}\n:RETURN;CLEAR\n")));
        rig.settle();
        rig
    }

    /// Just starting this listing on a clear screen, with notes off.
    pub fn running(listing: &str) -> Self {
        let mut rig = Self::listening();
        rig.play(&codes(&format!("{listing}\n:RETURN;NT=0;CLEAR;RUN\n")));
        rig
    }

    /// The same, once it has ended or wants input.
    pub fn after(listing: &str) -> Self {
        let mut rig = Self::running(listing);
        rig.settle();
        rig
    }

    pub fn run(&mut self, frames: u32) {
        for _ in 0..frames {
            self.console.run_frame();
        }
    }

    /// Runs until BASIC sleeps with nothing changing.
    #[track_caller]
    pub fn settle(&mut self) {
        assert!(
            self.settles_within(20_000),
            "still busy:\n{}",
            self.screen()
        );
    }

    pub fn settles_within(&mut self, frames: u32) -> bool {
        // Printing a space moves the cursor and changes no pixel.
        let look = |rig: &Self| (rig.console.ram()[..0xE20].to_vec(), rig.word(0x4EA8));
        let (mut before, mut still) = (look(self), 0);
        for _ in 0..frames {
            self.run(1);
            let now = look(self);
            still = if self.console.cpu().is_halted() && now == before {
                still + 1
            } else {
                0
            };
            before = now;
            if still == 12 {
                return true;
            }
        }
        false
    }

    pub fn hold(&mut self, press: Press, frames: u32) {
        let key = Key::at(press.row as u8, press.column as u8);
        self.console.controls_mut().keypad.press(key);
        self.run(frames);
        self.console.controls_mut().keypad.release(key);
        self.run(KEY_FRAMES);
    }

    pub fn tap(&mut self, press: Press) {
        self.hold(press, KEY_FRAMES);
    }

    /// Types without ever waiting for BASIC.
    pub fn type_codes(&mut self, codes: &[u8]) {
        for &code in codes {
            let presses = match code {
                HALT => vec![basic::HALT],
                PAUSE => vec![basic::PAUSE],
                GO_PLUS_TEN => vec![Press { row: 5, column: 3 }, Press { row: 0, column: 0 }],
                _ => basic::presses(code).unwrap(),
            };
            for press in presses {
                self.tap(press);
            }
        }
    }

    /// Types, and lets BASIC finish after each line.
    #[track_caller]
    pub fn enter(&mut self, text: &str) {
        for line in codes(text).split_inclusive(|&code| code == basic::GO) {
            self.type_codes(line);
            self.settle();
        }
    }

    /// Plays bytes back to back, with one stop bit, on the fastest tape that the box can read.
    pub fn play(&mut self, bytes: &[u8]) {
        let frame =
            |&byte: &u8| (0..10).map(move |bit| (0x200 | u16::from(byte) << 1) >> bit & 1 == 1);
        let bits: Vec<bool> = [true; 12]
            .into_iter()
            .chain(bytes.iter().flat_map(frame))
            .collect();
        self.play_bits(&bits, FASTEST_TAPE);
    }

    pub fn play_bits(&mut self, bits: &[bool], speed: f64) {
        const LONGEST_FRAME: u64 = 30_000;
        let start = self.console.cycles();
        for (index, &level) in bits.iter().enumerate() {
            let at = start + ((index + 1) as f64 * CLOCK_HZ / 300.0 / speed) as u64;
            while self.console.cycles() + LONGEST_FRAME < at {
                self.run(1);
            }
            self.console.feed_tape_bit(at, level);
        }
        self.run(2);
    }

    pub fn word(&self, address: u16) -> i16 {
        i16::from_le_bytes([self.console.peek(address), self.console.peek(address + 1)])
    }

    pub fn variable(&self, letter: char) -> i16 {
        self.word(VARIABLES + 2 * (letter as u16 - 'A' as u16))
    }

    /// The stored program with its end marker, from the pixels' low bits.
    pub fn stored(&self) -> Vec<u8> {
        let length = usize::from(self.word(TEXT_END) as u16 - 0xA000);
        let pairs = self.console.ram().as_chunks().0.iter().take(length);
        pairs
            .map(|[odd, even]| (odd & 0x55) << 1 | even & 0x55)
            .collect()
    }

    /// Whether the pixel in this column and row is foreground.
    pub fn is_lit(&self, column: usize, row: usize) -> bool {
        self.console.ram()[40 * row + column / 4] << (2 * (column % 4)) & 0x80 != 0
    }

    /// The 26 by 11 cells, less trailing blanks: █ is the cursor, and ▒ anything that is no glyph.
    pub fn screen(&self) -> String {
        let row = |row: usize| {
            (0..26)
                .map(|column| self.cell(6 * column, 8 * row))
                .collect::<String>()
        };
        let rows: Vec<_> = (0..11)
            .map(|index| row(index).trim_end().to_owned())
            .collect();
        rows.join("\n").trim_end().to_owned()
    }

    /// The glyph in the 6 by 8 cell whose top left pixel this is.
    pub fn cell(&self, left: usize, top: usize) -> char {
        let bits = |y: usize| {
            (0..6).fold(0, |bits, x| {
                bits | u8::from(self.is_lit(left + x, top + y)) << (7 - x)
            })
        };
        let cell: [u8; 8] = std::array::from_fn(bits);
        if cell == [0xFC; 8] {
            return '█';
        }
        let table = self.word(0x020B) as u16;
        let is_glyph = |&code: &u8| {
            let start = table + 7 * u16::from(code - 32);
            cell[7] == 0
                && (start..)
                    .zip(&cell[..7])
                    .all(|(at, &row)| self.console.peek(at) == row)
        };
        (32..100)
            .find(is_glyph)
            .and_then(basic::to_char)
            .unwrap_or('▒')
    }
}

pub fn codes(text: &str) -> Vec<u8> {
    basic::typed(text).unwrap()
}
