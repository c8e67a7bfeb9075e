//! Skips the turns of a loop that does nothing but count down, as a program's delays do.
//!
//! A loop is known by its opcodes. Its body has only `NOP`s, and inner countdowns of a register
//! that it has loaded with a constant. It ends in one of these ways, where `JP NZ` will do as well:
//!
//! - `DJNZ`
//! - `DEC r; JR NZ`
//! - `DEC rr; LD A,r; OR r; JR NZ`, with the two halves of the pair
//!
//! One turn is then like another but for its count. Whatever else a turn leaves in A, F and the
//! inner counters, the next one replaces. So a whole turn is always left for the CPU to run.

use z80::{Cpu, LastStep};

/// The field that names a register in an opcode: B, C, D, E, H, L, (HL) and A.
type Register = u8;
const B: Register = 0;
const MEMORY: Register = 6;
const A: Register = 7;

/// No longer loop is looked into.
const LONGEST: usize = 24;
/// In a turn of fewer T-states than this, an inner loop is sooner run than skipped.
const SHORT_TURN: u64 = 200;

/// A countdown, and what one of its turns takes.
#[derive(Default)]
struct Countdown {
    /// The registers that it counts in. They are the same, unless it counts in a pair.
    counter: [Register; 2],
    /// A bit for each other register that it changes.
    scratch: u8,
    length: usize,
    t_states: u64,
    fetches: u64,
    /// The T-states that the last turn saves by not jumping.
    saved: u64,
}

/// Addresses that were last seen to hold no countdown worth skipping, each filed under its low byte.
#[derive(Clone)]
pub struct Countdowns {
    rejected: [u16; 256],
}

impl Countdowns {
    pub fn new() -> Self {
        Self { rejected: [0; _] }
    }

    /// Whether a loop at this address is worth a look.
    #[inline(always)]
    pub fn may_be_at(&self, address: u16) -> bool {
        self.rejected[usize::from(address as u8)] != address
    }

    fn reject(&mut self, address: u16) {
        self.rejected[usize::from(address as u8)] = address;
    }

    /// If `code`, which is at PC and has no waits, is a countdown, skips as many turns of it as
    /// leave a whole one within `spare` T-states. Returns the time that they would have taken.
    pub fn skip(&mut self, cpu: &mut Cpu, code: &[u8], spare: u64) -> u64 {
        let Some(countdown) = Countdown::at(cpu.pc, &code[..code.len().min(LONGEST)]) else {
            self.reject(cpu.pc);
            return 0;
        };
        if countdown.t_states < SHORT_TURN {
            (1..countdown.length).for_each(|inner| self.reject(cpu.pc + inner as u16));
        }
        if matches!(cpu.last_step, LastStep::PrefixIx | LastStep::PrefixIy) {
            return 0;
        }
        let [high, low] = countdown.counter;
        let count = u16::from_be_bytes([*register(cpu, high), *register(cpu, low)]);
        let all_but_last = count.wrapping_sub(1) & if high == low { 0xFF } else { 0xFFFF };
        let turns = (spare / countdown.t_states)
            .saturating_sub(1)
            .min(all_but_last.into());
        if turns > 0 {
            // As the jump back leaves it. The last turn may not jump.
            cpu.wz = cpu.pc;
        }
        let left = count.wrapping_sub(turns as u16).to_be_bytes();
        *register(cpu, high) = left[0];
        *register(cpu, low) = left[1];
        cpu.skip_halted_fetches(turns * countdown.fetches);
        turns * countdown.t_states
    }
}

impl Countdown {
    fn at(address: u16, code: &[u8]) -> Option<Self> {
        let mut turn = Self::default();
        let counter = loop {
            match code[turn.length..] {
                [0o000, ..] => turn.add(1, 4, 1),
                [load, count, ref rest @ ..] if load & 0o307 == 0o006 => {
                    turn.add(2, 7, 1);
                    let inner = Self::at(address + turn.length as u16, rest)
                        .filter(|inner| inner.counter == [load >> 3; 2])?;
                    let turns = u64::from(count.wrapping_sub(1)) + 1;
                    turn.add(
                        inner.length,
                        turns * inner.t_states - inner.saved,
                        turns * inner.fetches,
                    );
                    turn.scratch |= inner.scratch | 1 << (load >> 3);
                }
                [0o020, ..] => break None,
                [count, ..] if count & 0o307 == 0o005 && count >> 3 != MEMORY => {
                    turn.add(1, 4, 1);
                    break Some([count >> 3; 2]);
                }
                [count @ (0o013 | 0o033 | 0o053), load, or, ..] => {
                    let [high, low] = [count >> 3 & 6, count >> 3];
                    let tests = [[0o170 + high, 0o260 + low], [0o170 + low, 0o260 + high]];
                    tests.contains(&[load, or]).then_some(())?;
                    turn.add(3, 14, 3);
                    turn.scratch |= 1 << A;
                    break Some([high, low]);
                }
                _ => return None,
            }
        };
        let back = (turn.length as u8 + 2).wrapping_neg();
        let (length, t_states, saved) = match (counter, &code[turn.length..]) {
            (None, &[0o020, by, ..]) if by == back => (2, 13, 5),
            (Some(_), &[0o040, by, ..]) if by == back => (2, 12, 5),
            (Some(_), &[0o302, low, high, ..]) if [low, high] == address.to_le_bytes() => {
                (3, 10, 0)
            }
            _ => return None,
        };
        turn.add(length, t_states, 1);
        (turn.counter, turn.saved) = (counter.unwrap_or([B; 2]), saved);
        let is_spoilt = turn
            .counter
            .iter()
            .any(|half| turn.scratch >> half & 1 != 0);
        (!is_spoilt).then_some(turn)
    }

    fn add(&mut self, length: usize, t_states: u64, fetches: u64) {
        self.length += length;
        self.t_states += t_states;
        self.fetches += fetches;
    }
}

fn register(cpu: &mut Cpu, register: Register) -> &mut u8 {
    match register {
        0 => &mut cpu.b,
        1 => &mut cpu.c,
        2 => &mut cpu.d,
        3 => &mut cpu.e,
        4 => &mut cpu.h,
        5 => &mut cpu.l,
        _ => &mut cpu.a,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The T-states skipped, and BC afterwards.
    fn skipped(code: &[u8], bc: u16, spare: u64) -> (u64, u16) {
        let mut cpu = Cpu::new();
        cpu.pc = 0x2345;
        cpu.set_bc(bc);
        (Countdowns::new().skip(&mut cpu, code, spare), cpu.bc())
    }

    #[test]
    fn all_turns_but_the_last_are_skipped() {
        assert_eq!(skipped(&[0x10, 0xFE], 0x0007, 9999), (255 * 13, 0x0107));
        assert_eq!(
            skipped(&[0x0D, 0xC2, 0x45, 0x23], 0x0509, 9999),
            (8 * 14, 0x0501)
        );
        assert_eq!(
            skipped(&[0x0B, 0x78, 0xB1, 0x20, 0xFB], 300, 9999),
            (299 * 26, 1)
        );
        let nested = [
            0x3E, 4, 0x3D, 0x20, 0xFD, 0, 0, 0x0B, 0x78, 0xB1, 0x20, 0xF4,
        ];
        assert_eq!(skipped(&nested, 42, 9999), (41 * 100, 1));
    }

    #[test]
    fn a_whole_turn_is_left_before_the_deadline() {
        assert_eq!(skipped(&[0x10, 0xFE], 0x6400, 10 * 13), (9 * 13, 0x5B00));
        assert_eq!(skipped(&[0x10, 0xFE], 0x6400, 2 * 13 - 1), (0, 0x6400));
    }

    #[test]
    fn a_loop_that_does_more_is_not_looked_at_again() {
        let (mut countdowns, mut cpu) = (Countdowns::new(), Cpu::new());
        cpu.pc = 0x2345;
        assert!(countdowns.may_be_at(cpu.pc));
        assert_eq!(countdowns.skip(&mut cpu, &[0x23, 0x10, 0xFD], 9999), 0);
        assert!(!countdowns.may_be_at(cpu.pc));
    }
}
