//! Puts a console in the state of a model, runs some code on it, and compares the two.

use std::cell::Cell;
use std::collections::BTreeMap;

use astrocade::{Cartridge, Console, Expansion, Key, Switches, SystemRom};
use fastrand::Rng;

use crate::bench::Bench;
use crate::calls::{inline_registers, number, stack_budget};
use crate::model::{Inputs, MAGIC, Model, Registers, XPAND};

pub const RST_38: u8 = 0xFF;
pub const CALL: u8 = 0xCD;
pub const JUMP: u8 = 0xC3;
/// ACTINT, and then the screen interrupt is enabled, with no register changed.
pub const TICKS_ON: [u8; 8] = [RST_38, 0x0E, 0xF5, 0x3E, 8, 0xD3, 0x0E, 0xF1];

pub const STACK: u16 = 0x4FC0;
const PRELUDE: u16 = 0x2020;
const REGISTER_TABLE: u16 = 0x2080;
/// A loop that the code under test ends in.
pub const END: u16 = 0x20F0;
pub const CODE: u16 = 0x2100;
const RAM_IMAGE: usize = 0x3000;

pub const JUMP_CLOCKS: u32 = 10;

const CASES: u64 = 150;
const MOST_STEPS: u32 = 2_000_000;

/// A console with our system ROM, watched as the product watches it.
pub fn console(cartridge: Option<&[u8]>) -> Console {
    let cartridge = cartridge.map(|image| Cartridge::new(image).unwrap());
    let mut console = Console::new(
        SystemRom::new(roms::SYSTEM).unwrap(),
        cartridge,
        Expansion::None,
    );
    console.watch_system_rom(roms::SYSTEM_OFFERED, roms::SYSTEM_UNUSED);
    console.watch_relay(&roms::SYSTEM_RELAY);
    console.plug_tape_box(false);
    console.set_drawing(false);
    console
}

pub fn run_frames(console: &mut Console, frames: u32) {
    (0..frames).for_each(|_| console.run_frame());
}

/// Holds a key for long enough to be seen behind any redrawing, and lets it go.
pub fn tap(console: &mut Console, legend: &str) {
    console
        .controls_mut()
        .keypad
        .press(Key::from_legend(legend).unwrap());
    run_frames(console, 8);
    console.controls_mut().keypad.clear();
    run_frames(console, 8);
}

/// An autostart cartridge that sets up the model's RAM, ports and registers, and runs `code`.
fn cartridge(model: &Model, code: &[u8]) -> Vec<u8> {
    let with_word = |opcode: u8, word: u16| [opcode, word as u8, (word >> 8) as u8];
    let load_sp = |address| with_word(0x31, address);
    let out = |port: u8| [0x3E, model.ports[&port], 0xD3, port];
    let copy_ram = [
        0x21, 0x00, 0x30, 0x11, 0x00, 0x40, 0x01, 0x00, 0x10, 0xED, 0xB0,
    ];
    let (pop_pairs, swap_sets, pop_indexes) = (
        [0xF1, 0xC1, 0xD1, 0xE1],
        [0x08, 0xD9],
        [0xDD, 0xE1, 0xFD, 0xE1],
    );
    let di_or_ei = [if model.interrupts_enabled { 0xFB } else { 0xF3 }];
    let prelude: [&[u8]; 11] = [
        &copy_ram,
        &out(MAGIC),
        &out(XPAND),
        &load_sp(REGISTER_TABLE),
        &pop_pairs,
        &swap_sets,
        &pop_pairs,
        &pop_indexes,
        &load_sp(STACK),
        &di_or_ei,
        &with_word(JUMP, CODE),
    ];
    let cpu = model.cpu;
    let pairs = [
        u16::from_le_bytes([cpu.f, cpu.a]),
        cpu.bc(),
        cpu.de,
        cpu.hl,
        cpu.ix,
        cpu.iy,
    ];
    let table: Vec<u8> = cpu
        .alternates
        .into_iter()
        .chain(pairs)
        .flat_map(u16::to_le_bytes)
        .collect();

    let mut image = model.clone();
    image.put(0x2000, &with_word(JUMP, PRELUDE));
    image.put(PRELUDE, &prelude.concat());
    image.put(REGISTER_TABLE, &table);
    image.put(END, &with_word(JUMP, END));
    image.put(CODE, &[code, &with_word(JUMP, END)].concat());
    image.memory.copy_within(0x4000.., RAM_IMAGE);
    image.memory[0x2000..0x4000].to_vec()
}

/// Code under test, about to run.
pub struct Run {
    pub console: Console,
    cartridge: Vec<u8>,
    inputs: Inputs,
}

impl Run {
    pub fn start(model: &Model, code: &[u8]) -> Self {
        let (cartridge, inputs) = (cartridge(model, code), model.inputs);
        let mut console = console(Some(&cartridge));
        let controls = console.controls_mut();
        for (index, hand) in controls.hands.iter_mut().enumerate() {
            hand.switches = Switches::from_bits_retain(inputs.switches[index]);
            hand.knob = inputs.knobs[index];
        }
        let is_down = |key: &Key| inputs.keys[usize::from(key.column())] >> key.row() & 1 != 0;
        Key::all()
            .filter(is_down)
            .for_each(|key| controls.keypad.press(key));
        while console.cpu().pc != CODE {
            console.step_instruction();
        }
        Self {
            console,
            cartridge,
            inputs,
        }
    }

    /// Runs code that needs no player to its end.
    pub fn finish(mut self) -> Outcome {
        let (mut lowest, start) = (STACK, self.console.cycles());
        let ended = (0..MOST_STEPS).any(|_| {
            self.console.step_instruction();
            lowest = lowest.min(self.console.cpu().sp);
            self.console.cpu().pc == END
        });
        assert!(ended, "the code does not end: {:04X?}", self.console.cpu());
        let Bench { ports, clocks, .. } = Bench::run(&self.cartridge, self.inputs);
        Outcome {
            cpu: registers(&self.console),
            stack: STACK - lowest,
            ports,
            clocks,
            t_states: (self.console.cycles() - start) as u32 - JUMP_CLOCKS,
            console: self.console,
        }
    }
}

pub fn registers(console: &Console) -> Registers {
    let cpu = console.cpu();
    Registers {
        a: cpu.a,
        f: cpu.f,
        b: cpu.b,
        c: cpu.c,
        de: cpu.de(),
        hl: cpu.hl(),
        ix: cpu.ix,
        iy: cpu.iy,
        alternates: [
            cpu.alternate_af,
            cpu.alternate_bc,
            cpu.alternate_de,
            cpu.alternate_hl,
        ],
    }
}

pub fn assert_same_ram(console: &Console, model: &Model, addresses: impl Iterator<Item = u16>) {
    let differences: Vec<_> = addresses
        .map(|address| (address, console.peek(address), model.byte(address)))
        .filter(|(_, found, expected)| found != expected)
        .take(8)
        .collect();
    assert!(
        differences.is_empty(),
        "address, found, expected: {differences:02X?}"
    );
}

pub struct Outcome {
    pub cpu: Registers,
    /// The most bytes of stack in use.
    pub stack: u16,
    /// Z80 clocks, without wait states.
    pub clocks: u32,
    /// The time on the console, with them.
    pub t_states: u32,
    ports: BTreeMap<u8, u8>,
    pub console: Console,
}

impl Outcome {
    pub fn assert_matches(&self, model: &Model) {
        assert_eq!(self.console.trespass(), None);
        assert_eq!(self.cpu, model.cpu);
        assert_eq!(self.console.cpu().sp, STACK);
        assert_eq!(
            self.console.cpu().iff1,
            model.interrupts_enabled,
            "interrupt enable"
        );
        assert_eq!(self.ports, model.ports, "output ports");
        assert_same_ram(
            &self.console,
            model,
            (0x4000..STACK - self.stack).chain(STACK..0x5000),
        );
    }
}

/// Runs a test on many random models.
pub fn cases(test: impl Fn(&mut Model, &mut Rng)) {
    some_cases(CASES, test);
}

pub fn some_cases(count: u64, test: impl Fn(&mut Model, &mut Rng)) {
    struct Announcement(u64);
    impl Drop for Announcement {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("with seed {}", self.0);
            }
        }
    }
    for seed in 0..count {
        let _on_failure = Announcement(seed);
        let mut rng = Rng::with_seed(seed);
        test(&mut Model::random(&mut rng), &mut rng);
    }
}

/// A way to make a call.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub inline: bool,
    pub interpreted: bool,
}

impl Form {
    pub const REGISTERS: Self = Self {
        inline: false,
        interpreted: false,
    };
    pub const INLINE: Self = Self {
        inline: true,
        interpreted: false,
    };
    const ALL: [Self; 4] = [
        Self::REGISTERS,
        Self::INLINE,
        Self {
            inline: false,
            interpreted: true,
        },
        Self {
            inline: true,
            interpreted: true,
        },
    ];

    pub fn random(rng: &mut Rng) -> Self {
        Self::ALL[rng.usize(..Self::ALL.len())]
    }

    /// Starts `before` and then a call with the model's arguments. The registers of inline ones are
    /// first given other values.
    pub fn start(self, before: &[u8], call: &str, model: &Model) -> Run {
        let mut start = model.clone();
        let mut code = vec![number(call) + u8::from(self.inline)];
        for register in inline_registers(call).chars().filter(|_| self.inline) {
            code.push(model.cpu.get(register));
            start.cpu.set(register, !model.cpu.get(register));
        }
        if self.interpreted {
            code = [&[number("INTPC")], &code[..], &[number("XINTC")]].concat();
        }
        Run::start(&start, &[before, &[RST_38], &code].concat())
    }
}

/// Makes a call in every form on many arrangements. Each time the registers, RAM and ports must be
/// as `effect` leaves them, the stack within its budget, and the watch on the ROM content.
pub fn check(call: &str, arrange: impl Fn(&mut Model, &mut Rng), effect: impl Fn(&mut Model)) {
    let deepest = Cell::new(0);
    cases(|model, rng| {
        arrange(model, rng);
        let mut expected = model.clone();
        effect(&mut expected);
        for form in Form::ALL {
            let outcome = form.start(&[], call, model).finish();
            outcome.assert_matches(&expected);
            deepest.set(outcome.stack.max(deepest.get()));
        }
    });
    let (deepest, budget) = (deepest.get(), stack_budget(call));
    println!("{call} takes {deepest} bytes of stack, and Bally's {budget}");
    assert!(deepest <= budget);
}
