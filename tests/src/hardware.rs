//! Small programs that put questions to the hardware, with no system ROM in the way.

use std::path::Path;

use astrocade::{Cartridge, Console, Expansion, SystemRom};

/// Where a test ROM's variables and stack begin in RAM. Its answers lie below.
pub const ANSWERS_END: usize = 0xF00;

/// The image `roms/test/NAME.bin`.
pub fn image(name: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../roms/test/{name}.bin"));
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// What is fitted to a console, here or in another emulator.
#[derive(Clone)]
pub struct Rig {
    /// The image of the system ROM.
    pub system: Vec<u8>,
    /// The image of the cartridge.
    pub cartridge: Option<Vec<u8>>,
    /// The RAM expansion.
    pub expansion: Expansion,
}

impl Rig {
    /// Runs `code` from address 0. What does not fit in the system ROM goes on in a cartridge.
    pub fn of_code(code: &[u8]) -> Self {
        let (system, rest) = code.split_at(code.len().min(SystemRom::SIZE));
        let mut system = system.to_vec();
        system.resize(SystemRom::SIZE, 0xFF);
        let cartridge = (!rest.is_empty()).then(|| rest.to_vec());
        Self {
            system,
            cartridge,
            expansion: Expansion::None,
        }
    }

    /// Runs one of the ROMs in `roms/test/hardware`.
    pub fn of_test_rom(name: &str) -> Self {
        Self::of_code(&image(&format!("hardware/{name}")))
    }

    /// The same, with a cartridge.
    #[must_use]
    pub fn with_cartridge(self, image: &[u8]) -> Self {
        Self {
            cartridge: Some(image.to_vec()),
            ..self
        }
    }

    /// The same, with an expansion.
    #[must_use]
    pub fn with_expansion(self, expansion: Expansion) -> Self {
        Self { expansion, ..self }
    }

    /// Switches it on.
    pub fn console(&self) -> Console {
        let cartridge = self
            .cartridge
            .as_ref()
            .map(|image| Cartridge::new(image).unwrap());
        Console::new(
            SystemRom::new(&self.system).unwrap(),
            cartridge,
            self.expansion,
        )
    }

    /// Runs it until it stops, and for a frame more.
    pub fn finished(&self) -> Console {
        let mut console = self.console();
        finish(&mut console);
        console
    }
}

/// Runs until the CPU halts with interrupts off, and for a frame more, so that the picture is still.
pub fn finish(console: &mut Console) {
    while !console.cpu().is_halted() || console.cpu().iff1 {
        assert!(
            console.frames() < 2000,
            "the program never finished: {console:?}"
        );
        console.run_frame();
    }
    console.run_frame();
}

/// Runs some frames.
pub fn run_frames(console: &mut Console, frames: u64) {
    for _ in 0..frames {
        console.run_frame();
    }
}

/// An image of `size` bytes in which every 4 KiB bank is different at every address.
pub fn numbered_cartridge(size: usize) -> Vec<u8> {
    (0..size)
        .map(|address| (address / 0x1000 + address % 0x1000) as u8)
        .collect()
}

/// Straight-line machine code.
#[derive(Clone, Default)]
pub struct Program {
    /// The code so far.
    pub bytes: Vec<u8>,
}

impl Program {
    /// Adds any instructions.
    pub fn code(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend(bytes);
        self
    }

    /// Adds an instruction that ends with an address.
    pub fn code_at(&mut self, opcode: u8, address: u16) -> &mut Self {
        self.code(&[opcode]).code(&address.to_le_bytes())
    }

    /// `LD A,value; OUT (port),A`
    pub fn out(&mut self, port: u8, value: u8) -> &mut Self {
        self.code(&[0x3E, value, 0xD3, port])
    }

    /// `LD A,value; LD (address),A`
    pub fn poke(&mut self, address: u16, value: u8) -> &mut Self {
        self.code(&[0x3E, value]).code_at(0x32, address)
    }

    /// `LD A,(from); LD (to),A`
    pub fn copy(&mut self, from: u16, to: u16) -> &mut Self {
        self.code_at(0x3A, from).code_at(0x32, to)
    }

    /// `IN A,(port); AND mask; LD (to),A`
    pub fn input(&mut self, port: u8, mask: u8, to: u16) -> &mut Self {
        self.code(&[0xDB, port, 0xE6, mask]).code_at(0x32, to)
    }

    /// Spends exactly this many T-states, which must be at least 40. Changes A, BC and the flags.
    pub fn delay(&mut self, mut t_states: u64) -> &mut Self {
        if t_states > 100 {
            // LD BC,turns; then DEC BC; LD A,B; OR C; JR NZ
            let turns = (t_states - 45) / 26;
            self.code_at(0x01, turns.try_into().unwrap())
                .code(&[0x0B, 0x78, 0xB1, 0x20, 0xFB]);
            t_states -= 5 + 26 * turns;
        }
        while !t_states.is_multiple_of(4) {
            self.code(&[0x06, 0]); // LD B,0
            t_states -= 7;
        }
        self.code(&vec![0; t_states as usize / 4])
    }

    /// Ends with `HALT`.
    pub fn halt(&mut self) -> Rig {
        Rig::of_code(&self.code(&[0x76]).bytes)
    }

    /// Ends with a jump to the start.
    pub fn repeat(&mut self) -> Rig {
        Rig::of_code(&self.code_at(0xC3, 0).bytes)
    }
}
