//! Follows a program step by step: where it has been, and whether it has crashed.

use std::collections::VecDeque;

use astrocade::{AccessKind, Console, Step, StepKind};
use machine::Interpreter;

use crate::basic::LineTimes;
use crate::map::{self, SYSTEM_CALL_OPCODE, is_system_rom};
use crate::nesting::{Call, Entry, Nesting};

const TRANSFERS_KEPT: usize = 256;
/// So many calls within each other, none with RAM for its return address, are no trick.
const RUNAWAY_CALLS: usize = 32;
/// How many words of the stack have their pushes remembered.
const PUSHES_KEPT: usize = 32;

/// How a program crashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Crash {
    /// It came to this address, where there is no memory.
    Unmapped(u16),
    /// It came to some such address, in a run that could not be repeated.
    Strayed,
    /// It executed the `HALT` at this address with interrupts off.
    Halted(u16),
    /// It needed a return address that was put here, where there is no RAM.
    LostStack(u16),
    /// A [`Slip`] took it to this address in the middle of the system ROM.
    Astray(u16),
}

/// A return that took a pushed value from on top of its return address. Programs do that on
/// purpose too, so as a rule it counts only as the likely cause of a crash.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slip {
    pub at: u16,
    pub to: u16,
    pub pushed_at: u16,
    /// The call that it did not return from.
    pub call: Call,
}

impl Slip {
    /// A program may know its way about Bally's ROM, but of ours it can know only the entries.
    fn is_fatal(self, console: &Console) -> bool {
        let is_own_call = self.call.entry == Entry::Call && !is_system_rom(self.call.from);
        let is_inside_rom = is_system_rom(self.to) && !map::ENTRIES.contains(&self.to);
        is_own_call && is_inside_rom && console.is_system_rom_watched()
    }
}

/// A jump, call, return or interrupt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transfer {
    pub from: u16,
    pub to: u16,
    pub is_interrupt: bool,
    /// How many times in a row.
    pub times: u64,
    step: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Push {
    slot: u16,
    at: u16,
    step: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Trail {
    /// How many steps have been followed. It is the debugger's measure of time.
    pub steps: u64,
    pub nesting: Nesting,
    /// Oldest first. Interrupts and system calls that have returned leave nothing of what they did,
    /// and a stay in the system ROM leaves only its last.
    pub transfers: VecDeque<Transfer>,
    pub slip: Option<Slip>,
    /// The BASIC whose lines are followed.
    pub interpreter: Option<Interpreter>,
    pub line_times: LineTimes,
    pushes: [Push; PUSHES_KEPT],
}

impl Trail {
    /// Takes in a step that the console has just made.
    pub fn follow(&mut self, console: &Console, step: &Step) -> Option<Crash> {
        self.steps += 1;
        if let Some(interpreter) = self.interpreter {
            self.line_times.follow(interpreter, console);
        }
        let cpu = console.cpu();
        let crash = match step.kind {
            StepKind::Idle => return None,
            StepKind::Interrupt => self.enter(Entry::Interrupt, console, step),
            StepKind::Instruction => self.follow_instruction(console, step),
        };
        if crash.is_some() {
            crash
        } else if cpu.is_halted() {
            (!cpu.iff1).then_some(Crash::Halted(step.pc))
        } else if !console.is_mapped(cpu.pc) {
            Some(Crash::Unmapped(cpu.pc))
        } else {
            None
        }
    }

    fn follow_instruction(&mut self, console: &Console, step: &Step) -> Option<Crash> {
        let cpu = console.cpu();
        let byte = |index: usize| step.accesses.get(index).map_or(0, |access| access.value);
        let opcode = match (byte(0), byte(1)) {
            (0xDD | 0xFD, opcode) | (opcode, _) if opcode != 0xED => opcode,
            // RETI and RETN.
            (_, opcode) if opcode & 0xC7 == 0x45 => 0xC9,
            _ => return None,
        };
        let has_moved_stack = cpu.sp != step.sp;
        // In octal, the last digit is the family.
        match (opcode, opcode & 0o307) {
            (SYSTEM_CALL_OPCODE, _) => return self.enter(Entry::SystemCall, console, step),
            (0o315, _) | (_, 0o304 | 0o307) if has_moved_stack => {
                return self.enter(Entry::Call, console, step);
            }
            (0o311, _) | (_, 0o300) if has_moved_stack => return self.leave(console, step),
            (_, 0o305) if has_moved_stack => {
                let push = Push {
                    slot: cpu.sp,
                    at: step.pc,
                    step: self.steps,
                };
                self.pushes[usize::from(cpu.sp / 2) % PUSHES_KEPT] = push;
            }
            (0o351, _) => {
                self.nesting.unwind(cpu.sp);
                self.note(step, cpu.pc);
            }
            (0o303, _) | (_, 0o302) if cpu.pc != step.pc.wrapping_add(3) => self.note(step, cpu.pc),
            (0o020.., 0) if cpu.pc != step.pc.wrapping_add(2) => self.note(step, cpu.pc),
            _ => {}
        }
        None
    }

    fn enter(&mut self, entry: Entry, console: &Console, step: &Step) -> Option<Crash> {
        let cpu = console.cpu();
        self.note(step, cpu.pc);
        // In mode 0 an interrupt is any instruction, and need not be a call.
        let writes = step
            .accesses
            .iter()
            .filter(|access| access.kind == AccessKind::Write);
        let pushed = writes
            .map(|access| u16::from(access.value))
            .reduce(|high, low| high << 8 | low)?;
        let is_kept = map::word(|address| console.peek(address), cpu.sp) == pushed;
        self.nesting.enter(Call {
            entry,
            began: self.steps,
            from: step.pc,
            slot: cpu.sp,
            lost: (!is_kept).then_some(pushed),
        });
        let is_lost_call = |call: &&Call| call.lost.is_some() && call.entry != Entry::Interrupt;
        let lost_calls = self
            .nesting
            .calls()
            .take_while(|call| call.lost.is_some())
            .filter(is_lost_call);
        (lost_calls.count() == RUNAWAY_CALLS).then_some(Crash::LostStack(cpu.sp))
    }

    fn leave(&mut self, console: &Console, step: &Step) -> Option<Crash> {
        let cpu = console.cpu();
        self.nesting.unwind(step.sp);
        let call = self.nesting.innermost();
        self.nesting.unwind(cpu.sp);
        let Some(call) = call.filter(|call| call.slot == step.sp) else {
            self.note(step, cpu.pc);
            let slip = self.slip_in(call?, step, cpu.pc)?;
            // One that left the cartridge is likelier to be the cause than whatever followed it.
            if self
                .slip
                .is_none_or(|earlier| (map::CARTRIDGE..map::RAM).contains(&earlier.to))
            {
                self.slip = Some(slip);
            }
            return slip.is_fatal(console).then_some(Crash::Astray(slip.to));
        };
        // Where the return leads shows that the system call or the interrupt went well.
        let forgotten_from = match call.entry {
            Entry::Interrupt if cpu.pc == call.from => call.began,
            Entry::SystemCall if cpu.pc.wrapping_sub(call.from) < 0x100 => call.began + 1,
            _ => {
                self.note(step, cpu.pc);
                u64::MAX
            }
        };
        while self
            .transfers
            .back()
            .is_some_and(|last| last.step >= forgotten_from)
        {
            self.transfers.pop_back();
        }
        // A pushed address that led to a proper return was meant.
        self.slip
            .take_if(|slip| slip.call.began >= call.began && !is_system_rom(slip.to));
        call.lost.map(|_| Crash::LostStack(call.slot))
    }

    /// What a return that has left this call's return address on the stack took instead.
    fn slip_in(&self, call: Call, step: &Step, to: u16) -> Option<Slip> {
        let push = self.pushes[usize::from(step.sp / 2) % PUSHES_KEPT];
        let is_from_call =
            call.entry != Entry::SystemCall && push.slot == step.sp && push.step > call.began;
        // PUSH with RET straight after is a jump, and a routine may move its return address.
        let is_meant = push.step + 1 == self.steps || to.wrapping_sub(call.from) <= 3;
        let slip = Slip {
            at: step.pc,
            to,
            pushed_at: push.at,
            call,
        };
        (is_from_call && !is_meant && !is_system_rom(step.pc)).then_some(slip)
    }

    fn note(&mut self, step: &Step, to: u16) {
        let is_interrupt = step.kind == StepKind::Interrupt;
        let transfer = Transfer {
            from: step.pc,
            to,
            is_interrupt,
            times: 1,
            step: self.steps,
        };
        match self.transfers.back_mut() {
            Some(last) if is_interrupt || last.is_interrupt => self.transfers.push_back(transfer),
            Some(last) if (last.from, last.to) == (step.pc, to) => last.times += 1,
            Some(last) if is_system_rom(last.from) && is_system_rom(step.pc) => *last = transfer,
            _ => self.transfers.push_back(transfer),
        }
        if self.transfers.len() > TRANSFERS_KEPT {
            self.transfers.pop_front();
        }
    }

    /// When the innermost system call began, or the interrupt that the system ROM is handling.
    pub fn service(&self, pc: u16) -> Option<u64> {
        let is_service = |call: &&Call| match call.entry {
            Entry::Call => false,
            Entry::SystemCall => true,
            Entry::Interrupt => is_system_rom(pc),
        };
        self.nesting.calls().find(is_service).map(|call| call.began)
    }

    /// Starts again, as after RESET, but goes on counting steps.
    pub fn forget(&mut self) {
        *self = Self {
            steps: self.steps,
            ..Self::default()
        };
    }
}
