//! The calls that steer: random programs that nest, jump, dispatch and call their own routines.

use fastrand::Rng;

use crate::calls::{inline_registers, number, registers_of_mask};
use crate::model::{Model, ROM_DATA, UMARGT, USERTB, mostly};
use crate::rig::{END, JUMP, RST_38, Run, STACK, cases};

/// Where the program notes what it has done, a byte or a record at a time.
const LOG: u16 = 0x4000;
const USER_ROUTINES: u16 = 0x4E00;
const USER_MASKS: u16 = 0x4E80;

#[derive(Clone, Copy)]
struct Place {
    interpreted: bool,
    /// How many MCALLs are open.
    depth: u16,
}

/// Writes a program, and meanwhile works out in `expected` what it will do.
struct Author<'a> {
    rng: &'a mut Rng,
    start: &'a mut Model,
    expected: Model,
    here: u16,
    log: u16,
    user_calls: Vec<u8>,
}

impl Author<'_> {
    fn emit(&mut self, bytes: &[u8]) {
        self.start.put(self.here, bytes);
        self.here += bytes.len() as u16;
    }

    /// Emits a word to be filled in by [`Self::arrive`].
    fn forward(&mut self) -> u16 {
        self.emit(&[0, 0]);
        self.here - 2
    }

    fn arrive(&mut self, reference: u16) {
        self.start.put_word(reference, self.here);
    }

    fn call_byte(&mut self, place: Place, byte: u8) {
        if !place.interpreted {
            self.emit(&[RST_38]);
        }
        self.emit(&[byte]);
    }

    /// Emits the expected values of these registers as inline arguments.
    fn arguments(&mut self, registers: &str) {
        registers
            .chars()
            .for_each(|register| self.emit(&[self.expected.cpu.get(register)]));
    }

    fn random_arguments(&mut self, mask: u8) {
        let registers = registers_of_mask(mask);
        registers
            .chars()
            .for_each(|register| self.expected.cpu.set(register, self.rng.u8(..)));
        self.arguments(&registers);
    }

    /// A call that takes HL, in either form.
    fn call_with_hl(&mut self, place: Place, call: &str, hl: u16) {
        self.expected.cpu.hl = hl;
        if self.rng.bool() {
            self.call_byte(place, number(call) + 1);
            self.arguments(inline_registers(call));
        } else {
            self.call_byte(place, number("SUCK") + 1);
            self.expected.cpu.b = 0xC0;
            self.arguments("BLH");
            self.call_byte(place, number(call));
        }
    }

    /// Sets aside room, which the program jumps over, for what the next call refers to.
    fn aside(&mut self, place: Place, size: u16) -> u16 {
        let (room, after) = (self.here + 8, self.here + 8 + size);
        self.call_with_hl(place, "MJUMP", after);
        self.here = after;
        room
    }

    /// Writes a routine that logs what it is given, spoils every register and returns C + 1 in A.
    fn spy(&mut self, at: u16, place: Place, logs_all: bool) {
        let cpu = self.expected.cpu;
        let mut code = Vec::new();
        let mut store = |opcode: &[u8], value: &[u8]| {
            code.extend([opcode, &self.log.to_le_bytes()].concat());
            self.expected.put(self.log, value);
            self.log += value.len() as u16;
        };
        store(&[0x32], &[cpu.a]);
        store(&[0xDD, 0x22], &cpu.ix.to_le_bytes());
        store(&[0xFD, 0x22], &(STACK - 12).to_le_bytes());
        store(&[0xED, 0x73], &(STACK - 16 - 4 * place.depth).to_le_bytes());
        store(&[0x78, 0x32], &[cpu.b]);
        if logs_all {
            store(&[0x79, 0x32], &[cpu.c]);
            store(&[0xED, 0x53], &cpu.de.to_le_bytes());
            store(&[0x22], &cpu.hl.to_le_bytes());
        }
        // LD A,(IY+6); INC A; LD (IY+9),A; INC IX; INC BC; INC DE; INC HL; RET
        code.extend([
            0xFD, 0x7E, 6, 0x3C, 0xFD, 0x77, 9, 0xDD, 0x23, 0x03, 0x13, 0x23, 0xC9,
        ]);
        self.start.put(at, &code);
        self.expected.cpu.a = cpu.c.wrapping_add(1);
    }

    /// The body of an MCALL to `entry` that has just been emitted.
    fn subroutine(&mut self, place: Place, entry: u16) {
        // The entry jumps to the body, and so loads HL. On return, the caller jumps over it.
        self.call_byte(place, number("MJUMP") + 1);
        let after = self.forward();
        self.start.put(entry, &[number("MJUMP") + 1]);
        self.arrive(entry + 1);
        self.expected.cpu.hl = self.here;
        self.steps(Place {
            interpreted: true,
            depth: place.depth + 1,
        });
        self.emit(&[number("MRET")]);
        self.arrive(after);
        self.expected.cpu.hl = self.here;
    }

    fn dispatch(&mut self, place: Place) {
        let (call, register) = if self.rng.bool() {
            ("DOIT", 'A')
        } else {
            ("DOITB", 'B')
        };
        let (table, handler) = (self.aside(place, 13), self.aside(place, 48));
        let (event, kind) = (self.rng.u8(..0x40), self.rng.u8(..4));
        self.call_byte(place, number("SUCK") + 1);
        self.emit(&[if register == 'A' { 0x20 } else { 0x08 }, event]);
        self.expected.cpu.b = 0x20;
        self.expected.cpu.set(register, event);
        self.call_byte(place, number(call) + 1);
        self.expected.cpu.hl = table;
        self.arguments(inline_registers(call));
        // Another event, this one or the table's end, and a second match that must be ignored.
        let other = event ^ self.rng.u8(1..0x40) | self.rng.u8(..3) << 6;
        self.start.put(
            table,
            &[other, 0, 0, kind << 6 | event, 0, 0, event, 0, 0, 0xC0],
        );
        self.start.put_word(table + 4, handler);
        match kind {
            0 => {
                self.emit(&[0xFF, 0xFF]);
                self.arrive(table + 4);
            }
            1 => {
                self.expected.cpu.a = event;
                self.spy(handler, place, false);
            }
            2 => self.subroutine(place, handler),
            _ => {}
        }
    }

    fn user_call(&mut self, place: Place) {
        let (routine, index, mask) = (
            self.aside(place, 48),
            self.user_calls.pop().unwrap(),
            self.rng.u8(..),
        );
        for model in [&mut *self.start, &mut self.expected] {
            model.put_word(USER_ROUTINES + 2 * u16::from(index), routine);
            model.write(USER_MASKS + u16::from(index), mask);
        }
        let inline = mostly(1, &[0], self.rng);
        self.call_byte(place, 0x80 + 2 * index + inline);
        self.random_arguments(mask * inline);
        self.spy(routine, place, true);
    }

    fn steps(&mut self, place: Place) {
        for _ in 0..self.rng.u8(1..5) {
            let has_room = self.here < ROM_DATA + 0x500;
            match self.rng.u8(..if has_room { 7 } else { 1 }) {
                1 => {
                    self.call_byte(place, number("SUCK") + 1);
                    self.expected.cpu.b = self.rng.u8(..);
                    self.arguments("B");
                    self.random_arguments(self.expected.cpu.b);
                }
                2 => {
                    let routine = self.aside(place, 48);
                    self.call_with_hl(place, "RCALL", routine);
                    self.spy(routine, place, true);
                }
                3 => {
                    let entry = self.aside(place, 3);
                    self.call_with_hl(place, "MCALL", entry);
                    self.subroutine(place, entry);
                }
                4 => self.dispatch(place),
                5 => self.user_call(place),
                6 if !place.interpreted => {
                    self.call_byte(place, number("INTPC"));
                    self.steps(Place {
                        interpreted: true,
                        ..place
                    });
                    self.emit(&[number("XINTC")]);
                }
                _ => {
                    self.call_with_hl(place, "SETB", self.log);
                    self.expected.write(self.log, self.expected.cpu.a);
                    self.log += 1;
                }
            }
        }
    }
}

#[test]
fn random_programs_of_jumps_calls_and_dispatches_run_as_modelled() {
    cases(|m, rng| {
        m.put_word(USERTB, USER_ROUTINES - 128);
        m.put_word(UMARGT, USER_MASKS - 64);
        let mut user_calls: Vec<u8> = (0..64).collect();
        rng.shuffle(&mut user_calls);
        let expected = m.clone();
        let mut author = Author {
            rng,
            start: m,
            expected,
            here: ROM_DATA,
            log: LOG,
            user_calls,
        };
        author.steps(Place {
            interpreted: false,
            depth: 0,
        });
        author.emit(&[JUMP]);
        author.emit(&END.to_le_bytes());
        let expected = author.expected;
        let [low, high] = ROM_DATA.to_le_bytes();
        Run::start(m, &[JUMP, low, high])
            .finish()
            .assert_matches(&expected);
    });
}

#[test]
fn the_six_spare_restarts_jump_to_the_cartridge_with_no_register_changed() {
    cases(|m, rng| {
        let restart = rng.u8(..6);
        // Any other hook hangs: JR to itself. This one is INC DE; RET.
        (0..6).for_each(|hook| m.put(0x2007 + 3 * hook, &[0x18, 0xFE]));
        m.put(0x2007 + 3 * u16::from(restart), &[0x13, 0xC9]);
        let got = Run::start(m, &[0xCF + 8 * restart]).finish();
        m.cpu.de = m.cpu.de.wrapping_add(1);
        got.assert_matches(m);
    });
}
