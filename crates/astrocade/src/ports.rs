//! Which device answers at each port. Only the two block ports look at the high address byte.

use crate::board::Motherboard;
use crate::expansion::{BLUE_RAM_PROTECT_PORT, BLUE_RAM_UNPROTECT_PORT};
use crate::memory::OPEN_BUS;

/// The hand control socket that the tape box shares, from 0.
const TAPE_SOCKET: usize = 2;

/// The colour register that an output to this address goes to, if any.
#[inline(always)]
pub fn colour_register(address: u16) -> Option<u8> {
    match address as u8 {
        port @ 0x00..=0x07 => Some(port),
        0x0B => Some(block_register(address)),
        _ => None,
    }
}

#[inline(always)]
fn block_register(address: u16) -> u8 {
    (address >> 8) as u8 & 7
}

impl Motherboard {
    #[inline]
    pub fn read_port(&mut self, port: u8) -> u8 {
        let index = usize::from(port & 3);
        match port {
            0x08 => self.magic.read_intercepts(),
            0x0E => {
                self.raise_due_interrupts();
                self.interrupts.pen_line
            }
            0x0F => {
                self.raise_due_interrupts();
                self.interrupts.pen_column
            }
            0x10..=0x13 => self.read_socket(index),
            0x14..=0x17 => {
                self.control_reads.keypad = self.control_reads.keypad.wrapping_add(1);
                self.controls.keypad.column_from_right(index)
            }
            0x1C..=0x1F => self.controls.hands[index].knob,
            _ => OPEN_BUS,
        }
    }

    /// Writes any port but those of the colours.
    #[inline]
    pub fn write_port(&mut self, address: u16, value: u8) {
        let port = address as u8;
        match port {
            0x08..=0x0A => self.write_video(port, value),
            0x0C => self.magic.set_mode(value),
            0x0D..=0x0F => {
                self.raise_due_interrupts();
                self.interrupts.write(port, value);
                self.schedule_screen_event();
            }
            0x10..=0x17 => self.write_sound(port - 0x10, value),
            0x18 => self.write_sound(block_register(address), value),
            0x19 => self.magic.expand_colours = value,
            BLUE_RAM_PROTECT_PORT => self.memory.expansion_protected = true,
            BLUE_RAM_UNPROTECT_PORT => self.memory.expansion_protected = false,
            _ => {}
        }
    }

    fn read_socket(&mut self, socket: usize) -> u8 {
        let reads = &mut self.control_reads.hands[socket];
        *reads = reads.wrapping_add(1);
        let switches = self.controls.hands[socket].switches.bits();
        if socket == TAPE_SOCKET {
            if let Some(recorder) = &mut self.recorder {
                recorder.before_read(self.clock, &self.tape_box);
            }
            switches | self.tape_box.strobe(self.clock)
        } else {
            switches
        }
    }

    #[inline(always)]
    pub fn write_colour(&mut self, register: u8, colour: u8, now: u64) {
        if std::mem::replace(&mut self.video.colours[usize::from(register)], colour) != colour {
            self.screen
                .change_colour(register, colour, now, self.memory.ram());
        }
    }

    fn write_video(&mut self, port: u8, value: u8) {
        let before = self.video;
        self.video.write(port, value);
        if self.video == before {
            return;
        }
        self.catch_up_screen();
        self.screen.registers_changed(&self.video);
        if port == 0x08 {
            self.raise_due_interrupts();
            self.schedule_screen_event();
        } else if port == 0x0A {
            self.contention.begin(self.clock, value);
        }
    }

    pub fn write_sound(&mut self, register: u8, value: u8) {
        let register = usize::from(register);
        if self.sound.register(register) != value {
            self.catch_up_sound();
            self.sound
                .write(self.clock, register, value, self.speaker.as_mut());
        }
    }
}
