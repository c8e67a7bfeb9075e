//! Running a rig in MAME and in our console, with the same inputs.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use astrocade::{Console, Controls, Expansion, Key, Picture};
use testkit::hardware::Rig;

/// What a console holds and shows at the end of a frame.
pub struct Snapshot {
    pub ram: Vec<u8>,
    pub dots: Vec<[u8; 3]>,
}

impl Snapshot {
    pub fn of(console: &Console) -> Self {
        let dots = console
            .picture()
            .full()
            .iter()
            .map(|&colour| astrocade::rgb(colour));
        Self {
            ram: console.ram().to_vec(),
            dots: dots.collect(),
        }
    }

    pub fn line(&self, line: usize) -> &[[u8; 3]] {
        &self.dots[line * Picture::WIDTH..][..Picture::WIDTH]
    }
}

/// What is done to a console, and when it is looked at.
#[derive(Default)]
pub struct Session {
    /// The frames after which to take a snapshot, in order. The last ends the run.
    pub snapshots: Vec<u64>,
    /// What is held from the end of each of these frames on.
    pub controls: Vec<(u64, Controls)>,
    /// Whether a light pen is held to the screen, wherever MAME's rests, with its trigger pulled.
    pub light_pen: bool,
    pub sample_rate: Option<u32>,
    /// A line of the picture area that is not compared.
    pub skipped_line: Option<usize>,
}

pub struct Outcome {
    pub snapshots: Vec<Snapshot>,
    pub samples: Vec<i16>,
}

impl Session {
    pub fn of_frames(frames: u64) -> Self {
        Self {
            snapshots: vec![frames],
            ..Self::default()
        }
    }

    fn last_frame(&self) -> u64 {
        self.snapshots[self.snapshots.len() - 1]
    }

    pub fn in_ours(&self, rig: &Rig) -> Outcome {
        let mut console = rig.console();
        console.plug_tape_box(false);
        console.set_sample_rate(self.sample_rate);
        console.set_light_pen(self.light_pen.then_some((80, 50)));
        let mut outcome = Outcome {
            snapshots: Vec::new(),
            samples: Vec::new(),
        };
        for frame in 1..=self.last_frame() {
            console.run_frame();
            if self.snapshots.contains(&frame) {
                outcome.snapshots.push(Snapshot::of(&console));
            }
            if let Some((_, controls)) = self.controls.iter().find(|(from, _)| *from == frame) {
                *console.controls_mut() = *controls;
            }
        }
        console.take_samples(&mut outcome.samples);
        outcome
    }

    pub fn in_mame(&self, rig: &Rig) -> Outcome {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        std::fs::create_dir(folder.join("astrocde")).unwrap();
        std::fs::write(folder.join("astrocde/astro.bin"), &rig.system).unwrap();
        std::fs::write(folder.join("session.lua"), self.script()).unwrap();

        // Debian keeps it in a folder that is not on everyone's PATH.
        let debian = Path::new("/usr/games/mame");
        let mut mame = Command::new(if debian.exists() {
            debian
        } else {
            Path::new("mame")
        });
        mame.current_dir(folder)
            .env("SDL_VIDEODRIVER", "dummy")
            .args(
            "astrocde -noreadconfig -rompath . -video none -sound none -nothrottle -skip_gameinfo \
             -ctrl2 joy -ctrl3 joy -ctrl4 joy -snapshot_directory . -autoboot_script session.lua"
                .split_whitespace(),
        );
        mame.args(["-seconds_to_run", &(self.last_frame() / 60 + 1).to_string()]);
        if let Some(image) = &rig.cartridge {
            std::fs::write(folder.join("cartridge.bin"), image).unwrap();
            mame.args(["-cart", "cartridge.bin"]);
        }
        if rig.expansion != Expansion::None {
            mame.args(["-exp", rig.expansion.name()]);
        }
        if self.light_pen {
            mame.args(["-accessory", "lightpen"]);
        }
        if let Some(rate) = self.sample_rate {
            mame.args(["-samplerate", &rate.to_string(), "-wavwrite", "sound.wav"]);
        }
        // With a script it sometimes crashes as it exits, so it is judged by the files it leaves.
        let output = mame.output().expect("MAME is not installed");
        assert!(
            folder.join(format!("{}.ram", self.last_frame())).exists(),
            "MAME failed: {output:?}"
        );

        let snapshots = self.snapshots.iter().map(|frame| Snapshot {
            ram: std::fs::read(folder.join(format!("{frame}.ram"))).unwrap(),
            dots: read_png(&folder.join(format!("{frame}.png"))),
        });
        let samples = self
            .sample_rate
            .map(|_| read_wav(&folder.join("sound.wav")));
        Outcome {
            snapshots: snapshots.collect(),
            samples: samples.unwrap_or_default(),
        }
    }

    /// The session as tables for `session.lua`, followed by that.
    fn script(&self) -> String {
        let mut script = format!(
            "snapshots, inputs, light_pen = {{}}, {{}}, {}\n",
            self.light_pen
        );
        for frame in &self.snapshots {
            writeln!(script, "snapshots[{frame}] = true").unwrap();
        }
        for (frame, controls) in &self.controls {
            writeln!(script, "inputs[{frame}] = {{").unwrap();
            for key in Key::all().filter(|&key| controls.keypad.is_pressed(key)) {
                writeln!(script, "['key {}'] = 1,", key.legend()).unwrap();
            }
            for (player, hand) in (1..).zip(controls.hands) {
                for (switch, _) in hand.switches.iter_names() {
                    writeln!(script, "['{player} {switch}'] = 1,").unwrap();
                }
                writeln!(script, "['{player} KNOB'] = {},", hand.knob).unwrap();
            }
            script.push_str("}\n");
        }
        script + include_str!("session.lua")
    }

    /// Requires the same pictures and the same first `ram` bytes of RAM. Returns our snapshots.
    pub fn compare(&self, rig: &Rig, ram: usize) -> Vec<Snapshot> {
        let (ours, mame) = (self.in_ours(rig).snapshots, self.in_mame(rig).snapshots);
        for ((ours, mame), frame) in ours.iter().zip(&mame).zip(&self.snapshots) {
            if let Some(at) = (0..ram).find(|&at| ours.ram[at] != mame.ram[at]) {
                let (ours, mame) = (ours.ram[at], mame.ram[at]);
                panic!(
                    "frame {frame}, ${:04X}: ours ${ours:02X}, MAME ${mame:02X}",
                    0x4000 + at
                );
            }
            let skipped = self.skipped_line.map(|line| Picture::AREA_TOP + line);
            let mut dots = (0..ours.dots.len()).filter(|at| Some(at / Picture::WIDTH) != skipped);
            if let Some(at) = dots.find(|&at| !is_same_colour(ours.dots[at], mame.dots[at])) {
                let (x, y) = (at % Picture::WIDTH, at / Picture::WIDTH);
                panic!(
                    "frame {frame}, dot ({x}, {y}): ours {:?}, MAME {:?}",
                    ours.dots[at], mame.dots[at]
                );
            }
        }
        ours
    }

    /// The last snapshot of ours, and of MAME's.
    pub fn in_both(&self, rig: &Rig) -> [Snapshot; 2] {
        [self.in_ours(rig), self.in_mame(rig)].map(|mut outcome| outcome.snapshots.pop().unwrap())
    }
}

/// MAME's arithmetic leaves a channel one off here and there, even in a grey.
fn is_same_colour(ours: [u8; 3], mame: [u8; 3]) -> bool {
    ours.iter()
        .zip(mame)
        .all(|(ours, mame)| ours.abs_diff(mame) <= 1)
}

fn read_png(path: &Path) -> Vec<[u8; 3]> {
    let file = std::io::Cursor::new(std::fs::read(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    assert_eq!(bytes.len(), Picture::WIDTH * Picture::HEIGHT * 3);
    bytes.as_chunks().0.to_vec()
}

/// The left channel. After a crash the header has no lengths in it, so it is skipped.
fn read_wav(path: &Path) -> Vec<i16> {
    let bytes = std::fs::read(path).unwrap();
    let (frames, _) = bytes[44..].as_chunks::<4>();
    frames
        .iter()
        .map(|&[low, high, ..]| i16::from_le_bytes([low, high]))
        .collect()
}
