//! Instructions as text, in Zilog's mnemonics. Opcodes are in octal, as in `instructions`.

use std::fmt;

/// Where an instruction sends the CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// To the next instruction.
    Onward,
    /// To this address: `JP`, `JR` and `DJNZ`.
    Jump(u16),
    /// To the address in HL, IX or IY.
    JumpIndirect,
    /// To this address, with the next instruction's on the stack: `CALL` and `RST`.
    Call(u16),
    /// To the address on the stack.
    Return,
}

/// One decoded instruction. It is displayed in lower case, with numbers as `$1F`.
///
/// ```
/// let bytes = [0xDD, 0x36, 0xFE, 0x2A];
/// let instruction = z80::Instruction::at(0, |address| bytes[usize::from(address)]);
/// assert_eq!((instruction.to_string().as_str(), instruction.length), ("ld (ix-$02),$2A", 4));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// How many bytes it has.
    pub length: u16,
    /// Where it leads.
    pub flow: Flow,
    /// Whether it may go on to the next instruction instead.
    pub is_conditional: bool,
    /// Whether an assembler makes these bytes of the text. It does not for a second encoding of an
    /// instruction, a needless prefix, or an undocumented form with no agreed spelling.
    pub assembles: bool,
    /// Its 16-bit operand, or the address that a relative jump reaches.
    pub word: Option<u16>,
    /// With `@` where the word goes.
    text: String,
}

impl Instruction {
    /// Decodes the instruction at an address. Every sequence of bytes is one.
    pub fn at(address: u16, read: impl Fn(u16) -> u8) -> Self {
        let mut decoder = Decoder {
            read: &read,
            address,
            pointer: "hl",
            uses_pointer: false,
            found: Self {
                length: 0,
                flow: Flow::Onward,
                is_conditional: false,
                assembles: true,
                word: None,
                text: String::new(),
            },
        };
        decoder.found.text = decoder.first_opcode();
        decoder.found
    }

    /// The text, with a name in place of its [`word`](Self::word).
    pub fn naming(&self, name: &str) -> String {
        self.text.replace('@', name)
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.naming(&format!("${:04X}", self.word.unwrap_or(0))))
    }
}

const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "(hl)", "a"];
const CONDITIONS: [&str; 8] = ["nz", "z", "nc", "c", "po", "pe", "p", "m"];
const ARITHMETIC: [&str; 8] = [
    "add a,", "adc a,", "sub ", "sbc a,", "and ", "xor ", "or ", "cp ",
];
const SHIFTS: [&str; 8] = ["rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl"];
const ON_A: [&str; 8] = ["rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf"];
const BLOCKS: [[&str; 4]; 4] = [
    ["ldi", "cpi", "ini", "outi"],
    ["ldd", "cpd", "ind", "outd"],
    ["ldir", "cpir", "inir", "otir"],
    ["lddr", "cpdr", "indr", "otdr"],
];

/// An opcode's three octal digits.
fn digits(opcode: u8) -> [usize; 3] {
    [opcode >> 6, opcode >> 3 & 7, opcode & 7].map(usize::from)
}

struct Decoder<'a> {
    read: &'a dyn Fn(u16) -> u8,
    address: u16,
    /// `hl`, or the index register that a prefix has put in its place.
    pointer: &'static str,
    uses_pointer: bool,
    found: Instruction,
}

/// Operands.
impl Decoder<'_> {
    fn next_address(&self) -> u16 {
        self.address.wrapping_add(self.found.length)
    }

    fn take(&mut self) -> u8 {
        let byte = (self.read)(self.next_address());
        self.found.length += 1;
        byte
    }

    fn byte(&mut self) -> String {
        format!("${:02X}", self.take())
    }

    fn word(&mut self) -> u16 {
        let word = u16::from_le_bytes([self.take(), self.take()]);
        *self.found.word.insert(word)
    }

    fn with_word(&mut self, text: impl Into<String>) -> String {
        self.word();
        text.into()
    }

    fn pointer(&mut self) -> &'static str {
        self.uses_pointer = true;
        self.pointer
    }

    fn pair(&mut self, index: usize, last: &'static str) -> &'static str {
        match index {
            0 => "bc",
            1 => "de",
            2 => self.pointer(),
            _ => last,
        }
    }

    fn register(&mut self, index: usize) -> String {
        match index {
            4 | 5 if self.pointer != "hl" => format!("{}{}", self.pointer(), REGISTERS[index]),
            6 if self.pointer != "hl" => {
                let offset = self.take() as i8;
                let sign = if offset < 0 { '-' } else { '+' };
                format!("({}{sign}${:02X})", self.pointer(), offset.unsigned_abs())
            }
            _ => REGISTERS[index].to_owned(),
        }
    }

    fn transfer(&mut self, flow: Flow, is_conditional: bool, text: impl Into<String>) -> String {
        (self.found.flow, self.found.is_conditional) = (flow, is_conditional);
        text.into()
    }

    fn relative(&mut self, is_conditional: bool, text: impl Into<String>) -> String {
        let offset = self.take() as i8;
        let target = self.next_address().wrapping_add_signed(offset.into());
        self.found.word = Some(target);
        self.transfer(Flow::Jump(target), is_conditional, text)
    }

    fn absolute(
        &mut self,
        flow: fn(u16) -> Flow,
        is_conditional: bool,
        text: impl Into<String>,
    ) -> String {
        let target = self.word();
        self.transfer(flow(target), is_conditional, text)
    }
}

/// The pages of opcodes.
impl Decoder<'_> {
    fn first_opcode(&mut self) -> String {
        self.pointer = match self.take() {
            0xDD => "ix",
            0xFD => "iy",
            opcode => return self.unprefixed(opcode),
        };
        let text = if matches!((self.read)(self.next_address()), 0xDD | 0xED | 0xFD) {
            "nop".to_owned()
        } else {
            let opcode = self.take();
            self.unprefixed(opcode)
        };
        self.found.assembles &= self.uses_pointer;
        text
    }

    fn unprefixed(&mut self, opcode: u8) -> String {
        match digits(opcode) {
            [0, y, z] => self.first_quarter(y, z),
            [1, 6, 6] => "halt".into(),
            // Beside an indexed operand, H and L are themselves.
            [1, 6, z] => format!("ld {},{}", self.register(6), REGISTERS[z]),
            [1, y, 6] => format!("ld {},{}", REGISTERS[y], self.register(6)),
            [1, y, z] => format!("ld {},{}", self.register(y), self.register(z)),
            [2, y, z] => format!("{}{}", ARITHMETIC[y], self.register(z)),
            [_, y, z] => self.last_quarter(y, z),
        }
    }

    fn first_quarter(&mut self, y: usize, z: usize) -> String {
        match (y, z) {
            (0, 0) => "nop".into(),
            (1, 0) => "ex af,af'".into(),
            (2, 0) => self.relative(true, "djnz @"),
            (3, 0) => self.relative(false, "jr @"),
            (_, 0) => self.relative(true, format!("jr {},@", CONDITIONS[y - 4])),
            (0 | 2 | 4 | 6, 1) => format!("ld {},{}", self.pair(y / 2, "sp"), self.with_word("@")),
            (_, 1) => format!("add {},{}", self.pointer(), self.pair(y / 2, "sp")),
            (0..4, 2) => ["ld (bc),a", "ld a,(bc)", "ld (de),a", "ld a,(de)"][y].into(),
            (4, 2) => format!("ld {},{}", self.with_word("(@)"), self.pointer()),
            (5, 2) => format!("ld {},{}", self.pointer(), self.with_word("(@)")),
            (6, 2) => self.with_word("ld (@),a"),
            (_, 2) => self.with_word("ld a,(@)"),
            (_, 3) => format!("{} {}", ["inc", "dec"][y % 2], self.pair(y / 2, "sp")),
            (_, 4) => format!("inc {}", self.register(y)),
            (_, 5) => format!("dec {}", self.register(y)),
            (_, 6) => format!("ld {},{}", self.register(y), self.byte()),
            _ => ON_A[y].into(),
        }
    }

    fn last_quarter(&mut self, y: usize, z: usize) -> String {
        let condition = CONDITIONS[y];
        match (y, z) {
            (_, 0) => self.transfer(Flow::Return, true, format!("ret {condition}")),
            (1, 1) => self.transfer(Flow::Return, false, "ret"),
            (3, 1) => "exx".into(),
            (5, 1) => {
                let text = format!("jp ({})", self.pointer());
                self.transfer(Flow::JumpIndirect, false, text)
            }
            (7, 1) => format!("ld sp,{}", self.pointer()),
            (_, 1) => format!("pop {}", self.pair(y / 2, "af")),
            (_, 2) => self.absolute(Flow::Jump, true, format!("jp {condition},@")),
            (0, 3) => self.absolute(Flow::Jump, false, "jp @"),
            (1, 3) => self.bits(),
            (2, 3) => format!("out ({}),a", self.byte()),
            (3, 3) => format!("in a,({})", self.byte()),
            (4, 3) => format!("ex (sp),{}", self.pointer()),
            (_, 3) => ["ex de,hl", "di", "ei"][y - 5].into(),
            (_, 4) => self.absolute(Flow::Call, true, format!("call {condition},@")),
            (1, 5) => self.absolute(Flow::Call, false, "call @"),
            (5, 5) => self.extended(),
            (_, 5) => format!("push {}", self.pair(y / 2, "af")),
            (_, 6) => format!("{}{}", ARITHMETIC[y], self.byte()),
            _ => self.transfer(
                Flow::Call(8 * y as u16),
                false,
                format!("rst ${:02X}", 8 * y),
            ),
        }
    }

    /// After $CB. When indexed, the offset comes before the opcode, whose register gets a copy.
    fn bits(&mut self) -> String {
        let indexed = (self.pointer != "hl").then(|| self.register(6));
        let [x, y, z] = digits(self.take());
        self.found.assembles = indexed.is_none() || z == 6;
        let operand = match indexed {
            None => REGISTERS[z].to_owned(),
            Some(memory) if z == 6 || x == 1 => memory,
            Some(memory) => format!("{memory},{}", REGISTERS[z]),
        };
        match x {
            0 => format!("{} {operand}", SHIFTS[y]),
            _ => format!("{} {y},{operand}", ["bit", "res", "set"][x - 1]),
        }
    }

    /// After $ED.
    fn extended(&mut self) -> String {
        let [x, y, z] = digits(self.take());
        let pair = self.pair(y / 2, "sp");
        let (text, assembles) = match (x, y, z) {
            (1, 6, 0) => ("in f,(c)".into(), false),
            (1, _, 0) => (format!("in {},(c)", REGISTERS[y]), true),
            (1, 6, 1) => ("out (c),0".into(), false),
            (1, _, 1) => (format!("out (c),{}", REGISTERS[y]), true),
            (1, _, 2) => (format!("{} hl,{pair}", ["sbc", "adc"][y % 2]), true),
            (1, 0 | 2 | 4 | 6, 3) => (self.with_word(format!("ld (@),{pair}")), pair != "hl"),
            (1, _, 3) => (self.with_word(format!("ld {pair},(@)")), pair != "hl"),
            (1, _, 4) => ("neg".into(), y == 0),
            (1, 1, 5) => (self.transfer(Flow::Return, false, "reti"), true),
            (1, _, 5) => (self.transfer(Flow::Return, false, "retn"), y == 0),
            (1, _, 6) => (
                format!("im {}", [0, 0, 1, 2][y % 4]),
                matches!(y, 0 | 2 | 3),
            ),
            (1, 0..6, 7) => (
                ["ld i,a", "ld r,a", "ld a,i", "ld a,r", "rrd", "rld"][y].into(),
                true,
            ),
            (2, 4.., 0..4) => (BLOCKS[y - 4][z].into(), true),
            _ => ("nop".into(), false),
        };
        self.found.assembles = assembles;
        text
    }
}
