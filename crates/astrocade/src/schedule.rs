//! Keeping the devices in step with the CPU, which runs ahead of them.

use z80::Cpu;

use crate::Access;
use crate::board::Motherboard;
use crate::bus::{BoardBus, QUICK, SLOW};
use crate::memory::SLOW_ADDRESSES;
use crate::timing;

impl Motherboard {
    /// Runs to the first boundary between instructions at or after `end`, which must not be beyond
    /// the end of this frame, and leaves every device up to date.
    pub fn run(&mut self, cpu: &mut Cpu, end: u64) {
        let frame = timing::frame_at(self.clock);
        while self.clock < end {
            if !self.offer_interrupt(cpu, None) {
                self.deadline = self.next_deadline(cpu).min(end);
                self.run_to_deadline(cpu);
            }
            self.attend();
        }
        self.catch_up(frame);
    }

    /// Sees to whatever has fallen due while the CPU ran.
    #[inline(always)]
    pub fn attend(&mut self) {
        self.raise_due_interrupts();
        if self.clock >= self.contention.expiry() {
            self.contention.begin(self.clock, self.video.vertical_blank);
        }
    }

    /// Brings every device up to date after a run that began in `frame`.
    pub fn catch_up(&mut self, frame: u64) {
        self.catch_up_screen();
        self.catch_up_sound();
        self.catch_up_recorder();
        self.tape_jack.catch_up(self.clock);
        if let Some(speaker) = &mut self.speaker {
            speaker.flush(self.clock);
        }
        if timing::frame_at(self.clock) != frame {
            self.screen.begin_frame(frame + 1);
        }
    }

    #[inline]
    pub fn offer_interrupt(&mut self, cpu: &mut Cpu, accesses: Option<&mut Vec<Access>>) -> bool {
        let is_taken = self.interrupts.is_requesting()
            && self.with_stepping_bus(accesses, |bus| cpu.interrupt(bus));
        self.interrupts.withdraw_brief_requests();
        is_taken
    }

    /// When the CPU must next stop to look at its INT line. It samples that in an instruction's last
    /// T-state, so an event is seen by the first instruction to end after the event's T-state.
    fn next_deadline(&self, cpu: &Cpu) -> u64 {
        if self.interrupts.is_requesting() && cpu.iff1 {
            return self.clock + 1;
        }
        let tape_edge = self.tape_box.next_edge().unwrap_or(u64::MAX);
        let event = self.next_screen_event.min(self.next_pen_hit).min(tape_edge);
        (event + 1).min(self.contention.expiry())
    }

    /// Runs to the deadline, or less far. Time in which the CPU only waits is skipped.
    fn run_to_deadline(&mut self, cpu: &mut Cpu) {
        let spare = self.deadline.saturating_sub(self.clock);
        let is_inside = self.enter_region(cpu.pc);
        let is_slow = SLOW_ADDRESSES.contains(&cpu.pc);
        if cpu.is_halted() && !is_slow && self.running.contains(cpu.pc) {
            let fetches = spare.div_ceil(4).max(1);
            cpu.skip_halted_fetches(fetches);
            self.clock += 4 * fetches;
            self.last_opcode_address = cpu.pc;
        } else if !is_inside {
            self.with_stepping_bus(None, |bus| cpu.step(bus));
        } else if is_slow {
            self.run_in_region::<SLOW>(cpu);
        } else {
            let code = self.memory.slice(cpu.pc..self.running.end());
            self.clock += self.countdowns.skip(cpu, code, spare);
            self.run_in_region::<QUICK>(cpu);
        }
    }

    #[inline(never)]
    fn run_in_region<const CODE: u8>(&mut self, cpu: &mut Cpu) {
        self.with_bus::<CODE, _>(
            #[inline(always)]
            |bus| cpu.run_until(bus, BoardBus::is_due),
        );
    }

    /// Turns the events before the present T-state into requests.
    pub fn raise_due_interrupts(&mut self) {
        if self.next_screen_event < self.clock {
            self.interrupts.request_screen();
            self.schedule_screen_event();
        }
        if let Some(pen) = self.light_pen
            && self.next_pen_hit < self.clock
        {
            self.interrupts.request_pen(pen.line(), pen.x);
            self.schedule_pen_hit();
        }
        while let Some(time) = self.tape_box.take_edge_before(self.clock) {
            if !self.tape_box.unplugged {
                self.interrupts.request_pen_at(time);
            }
        }
    }

    pub fn schedule_screen_event(&mut self) {
        self.next_screen_event = self
            .interrupts
            .next_screen_event(self.clock, self.video.high_resolution);
        // A program may have brought the event forward, or enabled a request that was waiting.
        let is_urgent = self.interrupts.is_requesting();
        self.deadline = self.deadline.min(if is_urgent {
            0
        } else {
            self.next_screen_event + 1
        });
    }

    pub fn schedule_pen_hit(&mut self) {
        self.next_pen_hit = self
            .light_pen
            .map_or(u64::MAX, |pen| pen.next_hit(self.clock));
    }

    pub fn catch_up_screen(&mut self) {
        self.screen.catch_up(self.clock, self.memory.ram());
    }

    pub fn catch_up_sound(&mut self) {
        self.sound
            .run(self.sound_time, self.clock, self.speaker.as_mut());
        self.sound_time = self.clock;
    }

    fn catch_up_recorder(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.catch_up(self.clock, &self.tape_box);
        }
    }
}
