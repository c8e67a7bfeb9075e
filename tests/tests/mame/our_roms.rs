//! Our system ROM and cartridges would run on a real console, so they must run the same in MAME.

use astrocade::{Controls, Key, Switches};
use testkit::hardware::{Rig, image};

use crate::runner::Session;

const KEY_FRAMES: u64 = 10;

fn rig(cartridge: &[u8]) -> Rig {
    Rig::of_code(roms::SYSTEM).with_cartridge(cartridge)
}

/// A session built step by step, as a person would live it.
#[derive(Default)]
struct Player {
    frame: u64,
    session: Session,
}

impl Player {
    /// The menu blanks the picture from line 191, and only MAME shows the half row before that.
    fn at_menu() -> Self {
        let session = Session {
            skipped_line: Some(190),
            ..Session::default()
        };
        Self {
            frame: 120,
            session,
        }
    }

    fn wait(&mut self, frames: u64) -> &mut Self {
        self.frame += frames;
        self
    }

    fn hold(&mut self, controls: Controls, frames: u64) -> &mut Self {
        self.session.controls.push((self.frame, controls));
        self.session
            .controls
            .push((self.frame + frames, Controls::default()));
        self.wait(frames + KEY_FRAMES)
    }

    fn tap(&mut self, key: Key) -> &mut Self {
        let mut controls = Controls::default();
        controls.keypad.press(key);
        self.hold(controls, KEY_FRAMES)
    }

    fn tap_legend(&mut self, legend: &str) -> &mut Self {
        self.tap(Key::from_legend(legend).unwrap())
    }

    fn type_text(&mut self, text: &str) -> &mut Self {
        for code in basic::typed(text).unwrap() {
            for press in basic::presses(code).unwrap() {
                self.tap(Key::at(press.row as u8, press.column as u8));
            }
        }
        self
    }

    fn look(&mut self) -> &mut Self {
        self.session.snapshots.push(self.frame);
        self
    }

    /// Requires the same pictures and the same first `rows` rows of RAM, and that each picture is
    /// new.
    fn compare(&self, rig: &Rig, rows: usize) {
        let ours = self.session.compare(rig, 40 * rows);
        assert!(
            ours[0].dots.iter().any(|&dot| dot != ours[0].dots[0]),
            "the screen is blank"
        );
        assert!(
            ours.windows(2).all(|pair| pair[0].dots != pair[1].dots),
            "nothing happened"
        );
    }
}

#[test]
#[ignore = "needs MAME"]
fn the_system_rom_shows_the_same_with_no_cartridge() {
    Player::at_menu()
        .look()
        .compare(&Rig::of_code(roms::SYSTEM), 90);
}

#[test]
#[ignore = "needs MAME"]
fn the_demonstration_has_the_same_menu_and_fonts() {
    Player::at_menu()
        .look()
        .tap_legend("2")
        .wait(180)
        .look()
        .compare(&rig(roms::DEMO), 90);
}

#[test]
#[ignore = "needs MAME"]
fn basic_computes_prints_and_draws_the_same() {
    let mut player = Player::default();
    player.wait(120).look();
    player.type_text(
        "10 CLEAR ;FOR A=1TO 9;BOX A*7-30,-9,A*3,40,3;LINE A*A-40,A*4,3;PRINT #4,A*A*A/7,;NEXT A\n",
    );
    player.wait(30).look().type_text("RUN \n").wait(240).look();
    player
        .type_text("BC=90;FC=7;PRINT PX(0,0),JX(1),\"OK\"\n")
        .wait(120)
        .look();
    player.compare(&rig(roms::BASIC), 88);
}

#[test]
#[ignore = "needs MAME"]
fn basic_reads_the_same_joystick() {
    let mut controls = Controls::default();
    controls.hands[1].switches = Switches::LEFT | Switches::UP | Switches::TRIGGER;
    controls.hands[1].knob = 40;
    let mut player = Player::default();
    player
        .wait(120)
        .type_text("1 IF TR(2)=0GOTO 1\n2 PRINT JX(2),JY(2),KN(2)\nRUN \n")
        .look();
    player
        .hold(controls, 120)
        .look()
        .compare(&rig(roms::BASIC), 88);
}

#[test]
#[ignore = "needs MAME"]
fn the_keys_of_the_basic_speed_load_start_a_program_in_both() {
    let mut player = Player::default();
    player.wait(120);
    let script = include_str!("../../../roms/test/loads/basic.script");
    for legend in script.lines().filter_map(|line| line.strip_prefix("key ")) {
        player.tap_legend(legend);
    }
    // It has begun, and has not yet printed. An error or a prompt would be on the screen by now.
    player.wait(20).look().compare(&rig(roms::BASIC), 88);
    player.wait(600).look();
    let snapshots = player.session.in_mame(&rig(roms::BASIC)).snapshots;
    assert!(snapshots[0].dots != snapshots[1].dots, "it never printed");
}

#[test]
#[ignore = "needs MAME"]
fn the_other_speed_loads_keep_mame_busy_too() {
    for name in ["loads/patterns", "loads/rainbow"] {
        let session = Session {
            snapshots: vec![60, 61],
            ..Session::default()
        };
        let rig = rig(&image(name));
        for outcome in [session.in_ours(&rig), session.in_mame(&rig)] {
            assert!(
                outcome.snapshots[0].dots != outcome.snapshots[1].dots,
                "{name}"
            );
        }
    }
}
