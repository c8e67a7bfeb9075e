//! Code, registers and memory as text.

use astrocade::{Console, Step, StepKind};
use z80::{Flow, Instruction};

use crate::Symbols;
use crate::map::{self, SYSTEM_CALL_OPCODE};
use crate::system_calls::SystemCall;
use crate::trail::Transfer;

/// The instruction at an address and its length. A system call is one, with its arguments.
pub(crate) fn instruction(console: &Console, symbols: &Symbols, address: u16) -> (String, u16) {
    let read = |address| console.peek(address);
    if !console.is_mapped(address) {
        return ("(no memory)".to_owned(), 1);
    } else if read(address) == SYSTEM_CALL_OPCODE {
        let (text, length) = system_call(console, symbols, address.wrapping_add(1));
        return (format!("system {text}"), 1 + length);
    }
    let found = Instruction::at(address, read);
    let name = found.word.and_then(|word| match found.flow {
        Flow::Onward => symbols.name(word).map(str::to_owned),
        _ => symbols.near(word),
    });
    (
        name.map_or_else(|| found.to_string(), |name| found.naming(&name)),
        found.length,
    )
}

fn system_call(console: &Console, symbols: &Symbols, address: u16) -> (String, u16) {
    let call = SystemCall::at(address, |address| console.peek(address));
    let word = |word| {
        symbols
            .name(word)
            .map_or_else(|| format!("${word:04X}"), str::to_owned)
    };
    (call.describe(word), call.length)
}

/// An instruction and its place, for the middle of a sentence.
pub(crate) fn quoted(console: &Console, symbols: &Symbols, address: u16) -> String {
    let (text, _) = instruction(console, symbols, address);
    format!("`{text}` at {}", symbols.place(address))
}

/// An address, with its label in a column.
fn column(symbols: &Symbols, address: u16) -> String {
    match symbols.near(address) {
        Some(label) => format!("${address:04X} {label:<12}"),
        None if symbols.is_empty() => format!("${address:04X}"),
        None => format!("${address:04X} {:<12}", ""),
    }
}

fn hexadecimal(bytes: impl Iterator<Item = u8>) -> String {
    bytes
        .map(|byte| format!("{byte:02X}"))
        .collect::<Vec<_>>()
        .join(" ")
}

/// So many instructions. Between INTPC and XINTC they are the interpreter's.
pub(crate) fn code(console: &Console, symbols: &Symbols, mut address: u16, count: usize) -> String {
    let mut is_interpreted = false;
    let line = |_| {
        let (text, length) = if is_interpreted {
            let (text, length) = system_call(console, symbols, address);
            (format!("do {text}"), length)
        } else {
            instruction(console, symbols, address)
        };
        is_interpreted = text == "system INTPC" || is_interpreted && text != "do XINTC";
        let bytes = hexadecimal(
            (0..length.min(4)).map(|offset| console.peek(address.wrapping_add(offset))),
        );
        let line = format!("{}  {bytes:<11}  {text}\n", column(symbols, address));
        address = address.wrapping_add(length);
        line
    };
    (0..count).map(line).collect()
}

pub(crate) fn memory(console: &Console, start: u16, length: usize) -> String {
    let row = |offset: usize| {
        let address = start.wrapping_add(offset as u16);
        let bytes =
            (0..16.min(length - offset)).map(|n| console.peek(address.wrapping_add(n as u16)));
        let text: String = bytes
            .clone()
            .map(|byte| {
                if (0x20..0x7F).contains(&byte) {
                    char::from(byte)
                } else {
                    '.'
                }
            })
            .collect();
        format!("${address:04X}  {:<47}  {text}\n", hexadecimal(bytes))
    };
    (0..length).step_by(16).map(row).collect()
}

fn main_registers(console: &Console) -> String {
    let cpu = console.cpu();
    format!(
        "AF={:04X} BC={:04X} DE={:04X} HL={:04X} IX={:04X} IY={:04X} SP={:04X}",
        cpu.af(),
        cpu.bc(),
        cpu.de(),
        cpu.hl(),
        cpu.ix,
        cpu.iy,
        cpu.sp
    )
}

pub(crate) fn registers(console: &Console) -> String {
    let cpu = console.cpu();
    let flag = |(bit, letter): (u8, char)| if cpu.f >> bit & 1 == 1 { letter } else { '-' };
    let flags: String = [(7, 'S'), (6, 'Z'), (4, 'H'), (2, 'P'), (1, 'N'), (0, 'C')]
        .map(flag)
        .iter()
        .collect();
    format!(
        "{} PC={:04X}  flags {flags}\n\
         AF'={:04X} BC'={:04X} DE'={:04X} HL'={:04X} I={:02X} R={:02X}  IM {}, interrupts {}{}\n",
        main_registers(console),
        cpu.pc,
        cpu.alternate_af,
        cpu.alternate_bc,
        cpu.alternate_de,
        cpu.alternate_hl,
        cpu.i,
        u8::from(cpu.r),
        cpu.interrupt_mode as u8,
        if cpu.iff1 { "on" } else { "off" },
        if cpu.is_halted() { ", halted" } else { "" },
    )
}

/// The time, and where the beam is.
pub(crate) fn moment(console: &Console) -> String {
    let (line, cycle) = console.beam();
    format!(
        "frame {}, line {line}, cycle {cycle}; T-state {}",
        console.frames(),
        console.cycles()
    )
}

/// The top of the stack.
pub(crate) fn stack(console: &Console, symbols: &Symbols) -> String {
    let sp = console.cpu().sp;
    let word =
        |index: u16| symbols.place(map::word(|at| console.peek(at), sp.wrapping_add(2 * index)));
    let note = if console.is_ram(sp) {
        ""
    } else {
        ", which is not RAM"
    };
    format!(
        "Stack at ${sp:04X}{note}: {}\n",
        (0..6).map(word).collect::<Vec<_>>().join(", ")
    )
}

/// The last so many, oldest first.
pub(crate) fn transfers(
    console: &Console,
    symbols: &Symbols,
    all: &std::collections::VecDeque<Transfer>,
    count: usize,
) -> String {
    let line = |transfer: &Transfer| {
        let (from, to) = (transfer.from, symbols.place(transfer.to));
        let text = instruction(console, symbols, from).0;
        let what = match Instruction::at(from, |address| console.peek(address)).flow {
            _ if transfer.is_interrupt => format!("interrupt, to {to}"),
            Flow::Jump(_) | Flow::Call(_) => text,
            _ => format!("{text}, to {to}"),
        };
        let times = if transfer.times > 1 {
            format!("  ({} times)", transfer.times)
        } else {
            String::new()
        };
        format!("  {}  {what}{times}\n", column(symbols, from))
    };
    all.iter()
        .skip(all.len().saturating_sub(count))
        .map(line)
        .collect()
}

/// A step that the console has just made, as a line with no ending: the T-state at which it began,
/// the instruction, and the registers after it. A halted CPU's steps have none.
pub fn trace_line(console: &Console, symbols: &Symbols, step: &Step) -> Option<String> {
    let text = match step.kind {
        StepKind::Idle => return None,
        StepKind::Interrupt => "(interrupt)".to_owned(),
        StepKind::Instruction => instruction(console, symbols, step.pc).0,
    };
    let (place, registers) = (column(symbols, step.pc), main_registers(console));
    Some(format!(
        "{:>10}  {place}  {text:<20}  {registers}",
        step.cycles
    ))
}
