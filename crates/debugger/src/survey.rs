//! Tells a cartridge's code from its data: by following the code from its header, and then by
//! trying what is left.

use std::collections::{BTreeMap, BTreeSet};

use z80::{Flow, Instruction};

use crate::map::{self, CARTRIDGE, SYSTEM_CALL_OPCODE};
use crate::system_calls::SystemCall;

const MENU_CARTRIDGE: u8 = 0x55;
/// `RST $08` goes here, and each later restart three bytes on.
const RESTART_HOOKS: u16 = 0x2007;
/// So many printable bytes in a row are taken for text.
pub(crate) const SHORTEST_TEXT: usize = 4;

/// What some bytes are. All else is data.
pub(crate) enum Piece {
    Code(Instruction),
    /// From the call byte on.
    Call(SystemCall),
    /// The next node, the name and the start.
    MenuNode,
    /// An entry of the table of DOIT: an event, and its handler.
    Event,
}

impl Piece {
    pub fn length(&self) -> u16 {
        match self {
            Self::Code(instruction) => instruction.length,
            Self::Call(call) => call.length,
            Self::MenuNode => 6,
            Self::Event => 3,
        }
    }
}

/// How the bytes at an address are to be read.
#[derive(Clone, Copy)]
enum Lead {
    Code,
    /// The call byte after `RST $38`.
    Call,
    /// A call byte for the interpreter.
    Interpreted,
    MenuNode,
    /// The table of a DOIT, and what its caller is.
    Events {
        is_interpreted: bool,
    },
}

impl Lead {
    fn caller(is_interpreted: bool) -> Self {
        if is_interpreted {
            Self::Interpreted
        } else {
            Self::Code
        }
    }
}

pub(crate) struct Survey<'a> {
    pub image: &'a [u8],
    pub pieces: BTreeMap<u16, Piece>,
    /// The addresses in the image that something refers to.
    pub targets: BTreeSet<u16>,
    /// Those that a system call takes, and so are data unless the call runs them.
    arguments: BTreeSet<u16>,
    leads: Vec<(u16, Lead)>,
}

impl<'a> Survey<'a> {
    pub fn of(image: &'a [u8]) -> Self {
        let mut survey = Self {
            image,
            pieces: BTreeMap::new(),
            targets: BTreeSet::new(),
            arguments: BTreeSet::new(),
            leads: Vec::new(),
        };
        match image[0] {
            MENU_CARTRIDGE => survey.follow(CARTRIDGE + 1, Lead::MenuNode),
            _ => survey.follow(CARTRIDGE, Lead::Code),
        }
        // Interrupt handlers and routines in tables are reached by no jump that can be followed.
        for address in CARTRIDGE + 1..survey.end() {
            let follows_piece = !survey.is_free(address - 1, 1);
            if (follows_piece || survey.targets.contains(&address))
                && !survey.arguments.contains(&address)
                && survey.looks_like_code(address)
            {
                survey.follow(address, Lead::Code);
            }
        }
        survey
    }

    pub fn end(&self) -> u16 {
        CARTRIDGE + self.image.len() as u16
    }

    pub fn byte(&self, address: u16) -> u8 {
        let offset = usize::from(address.wrapping_sub(CARTRIDGE));
        self.image.get(offset).copied().unwrap_or(0)
    }

    pub fn word(&self, address: u16) -> u16 {
        map::word(|address| self.byte(address), address)
    }

    /// Whether these bytes are in the image, and in no piece.
    fn is_free(&self, address: u16, length: u16) -> bool {
        let end = address.saturating_add(length);
        let last = self.pieces.range(..end).next_back();
        address >= CARTRIDGE
            && end <= self.end()
            && last.is_none_or(|(start, piece)| start + piece.length() <= address)
    }

    fn is_text(&self, start: u16) -> bool {
        (0..SHORTEST_TEXT as u16).all(|n| is_printable(self.byte(start + n)))
    }

    /// Not text or filling, and sound instructions up to a jump, a return or a system call.
    fn looks_like_code(&self, start: u16) -> bool {
        let mut address = start;
        while !self.is_text(start) && address - start < 0x100 {
            let found = Instruction::at(address, |address| self.byte(address));
            let is_filling = matches!(self.word(address), 0 | 0xFFFF);
            let is_wild = match found.flow {
                Flow::Call(restart @ 0x08..=0x30) => self.is_text(hook(restart)),
                Flow::Jump(to) | Flow::Call(to) => to >= self.end(),
                _ => false,
            };
            if is_filling || is_wild || !found.assembles || !self.is_free(address, found.length) {
                break;
            }
            let is_call = self.byte(address) == SYSTEM_CALL_OPCODE && self.byte(address + 1) < 0x80;
            if is_call || !goes_on(&found) {
                return true;
            }
            address += found.length;
        }
        false
    }

    fn follow(&mut self, address: u16, lead: Lead) {
        self.leads.push((address, lead));
        while let Some((address, lead)) = self.leads.pop() {
            let read = |address| self.byte(address);
            let piece = match lead {
                Lead::Code => Piece::Code(Instruction::at(address, read)),
                Lead::Call | Lead::Interpreted => Piece::Call(SystemCall::at(address, read)),
                Lead::MenuNode => Piece::MenuNode,
                Lead::Events { .. } if read(address) >= 0xC0 => continue,
                Lead::Events { .. } => Piece::Event,
            };
            if self.is_free(address, piece.length()) {
                self.go_on_from(address, lead, &piece);
                self.pieces.insert(address, piece);
            }
        }
    }

    fn refer(&mut self, address: u16, lead: Option<Lead>) {
        if (CARTRIDGE..self.end()).contains(&address) {
            self.targets.insert(address);
            self.leads.extend(lead.map(|lead| (address, lead)));
        }
    }

    fn go_on_from(&mut self, address: u16, lead: Lead, piece: &Piece) {
        let onward = match piece {
            Piece::Code(found) => self.after_instruction(address, found),
            Piece::Call(call) => self.after_call(call, matches!(lead, Lead::Interpreted)),
            Piece::MenuNode => {
                self.refer(self.word(address), Some(Lead::MenuNode));
                self.refer(self.word(address + 2), None);
                self.refer(self.word(address + 4), Some(Lead::Code));
                None
            }
            Piece::Event => {
                let is_interpreted = match self.byte(address) >> 6 {
                    0 => matches!(
                        lead,
                        Lead::Events {
                            is_interpreted: true
                        }
                    ),
                    kind => kind == 2,
                };
                self.refer(self.word(address + 1), Some(Lead::caller(is_interpreted)));
                Some(lead)
            }
        };
        self.leads
            .extend(onward.map(|lead| (address + piece.length(), lead)));
    }

    fn after_instruction(&mut self, address: u16, found: &Instruction) -> Option<Lead> {
        match (found.flow, found.word) {
            _ if self.byte(address) == SYSTEM_CALL_OPCODE => return Some(Lead::Call),
            (Flow::Call(restart @ 0x08..=0x30), None) if !self.is_text(hook(restart)) => {
                self.refer(hook(restart), Some(Lead::Code));
            }
            (flow, Some(word)) => self.refer(word, (flow != Flow::Onward).then_some(Lead::Code)),
            _ => {}
        }
        goes_on(found).then_some(Lead::Code)
    }

    fn after_call(&mut self, call: &SystemCall, is_interpreted: bool) -> Option<Lead> {
        let caller = Some(Lead::caller(is_interpreted));
        // Where HL leads, and what follows the call. Only a run would tell a user call's length.
        let (pointed, onward) = match call.name() {
            None if call.has_arguments() => (None, None),
            Some("INTPC") => (None, Some(Lead::Interpreted)),
            Some("XINTC") => (None, Some(Lead::Code)),
            Some("RCALL") => (Some(Lead::Code), caller),
            Some("MCALL") => (Some(Lead::Interpreted), caller),
            Some("MJUMP") => (caller, None),
            Some("MRET" | "QUIT") => (None, None),
            Some("MENU") => (Some(Lead::MenuNode), None),
            Some("DOIT" | "DOITB") => (Some(Lead::Events { is_interpreted }), caller),
            _ => (None, caller),
        };
        for &(register, value) in &call.arguments {
            self.arguments.insert(value);
            self.refer(value, pointed.filter(|_| register == "HL"));
        }
        onward
    }
}

fn hook(restart: u16) -> u16 {
    RESTART_HOOKS + (restart / 8 - 1) * 3
}

fn goes_on(found: &Instruction) -> bool {
    found.is_conditional || matches!(found.flow, Flow::Onward | Flow::Call(1..))
}

/// A character that the system's font has, and that needs no escape between quotes.
pub(crate) fn is_printable(byte: u8) -> bool {
    (b' '..=b'Z').contains(&byte) && byte != b'"'
}
