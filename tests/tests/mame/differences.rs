//! Where we follow the documents or the FPGA model rather than MAME. Each test requires agreement
//! in all but the difference that it names.

use astrocade::{Expansion, Picture};
use testkit::hardware::{Program, Rig};

use crate::runner::{Session, Snapshot};

fn answer(snapshot: &Snapshot) -> String {
    snapshot
        .ram
        .iter()
        .take_while(|&&byte| byte != 0)
        .map(|&byte| char::from(byte))
        .collect()
}

#[test]
#[ignore = "needs MAME"]
fn interrupts_go_to_the_same_handlers_and_are_lost_in_the_same_ways() {
    let [ours, mame] = Session::of_frames(30).in_both(&Rig::of_test_rom("interrupt-modes"));
    assert_eq!(answer(&ours), "B.A.C.C....C...");
    assert_eq!(answer(&mame), answer(&ours));
}

#[test]
#[ignore = "needs MAME"]
fn several_interrupts_in_a_frame_come_as_often_but_two_lines_later() {
    let [ours, mame] = Session::of_frames(20).in_both(&Rig::of_test_rom("interrupt-lines"));
    assert_eq!(ours.ram[..2], [100, 0]);
    assert_eq!(mame.ram[..2], ours.ram[..2]);
    let bands = |snapshot: &Snapshot| -> Vec<_> {
        let colour = |line| snapshot.line(line)[Picture::WIDTH / 2];
        let tops = (1..Picture::HEIGHT).filter(|&line| colour(line) != colour(line - 1));
        tops.map(|line| (line, colour(line))).collect()
    };
    let delayed: Vec<_> = bands(&mame)
        .iter()
        .map(|&(line, colour)| (line + 2, colour))
        .collect();
    assert_eq!(delayed.len(), 5);
    assert_eq!(bands(&ours), delayed);
}

#[test]
#[ignore = "needs MAME"]
fn of_two_waiting_interrupts_mame_keeps_only_one() {
    let session = Session {
        light_pen: true,
        ..Session::of_frames(20)
    };
    let [ours, mame] = session.in_both(&Rig::of_test_rom("two-interrupts"));
    assert_eq!(answer(&ours), "SP");
    assert_eq!(answer(&mame), "P", "{:?}", &mame.ram[..18]);
}

#[test]
#[ignore = "needs MAME"]
fn expansions_have_ram_in_the_same_pages_but_the_others_read_ff() {
    for &expansion in Expansion::ALL {
        let rig = Rig::of_test_rom("expansion").with_expansion(expansion);
        let [ours, mut mame] = Session::of_frames(10).in_both(&rig);
        if expansion == Expansion::ViperSystem1 {
            // MAME lets this 16 KiB board answer up to $EFFF.
            assert_eq!(mame.ram[0xEF - 0x50], 0xEF);
            mame.ram[0xA0 - 0x50..].fill(0);
        }
        let pages = mame.ram[..0xB0]
            .iter()
            .map(|&byte| if byte == 0 { 0xFF } else { byte });
        assert_eq!(ours.ram[..0xB0], pages.collect::<Vec<_>>(), "{expansion}");
    }
}

#[test]
#[ignore = "needs MAME"]
fn reading_the_intercepts_leaves_those_of_the_latest_write() {
    let mut program = Program::default();
    program
        .poke(0x4010, 0xC0)
        .out(0x0C, 0x10)
        .poke(0x0010, 0xC0);
    program.input(0x08, 0xFF, 0x4000).input(0x08, 0xFF, 0x4001);
    let [ours, mame] = Session::of_frames(3).in_both(&program.halt());
    assert_eq!(ours.ram[..2], [0x11, 0x10]);
    assert_eq!(mame.ram[..2], [0x11, 0x00]);
}

#[test]
#[ignore = "needs MAME"]
fn an_odd_blanking_line_shows_no_half_row() {
    let mut program = Program::default();
    program
        .out(0x03, 0x07)
        .out(0x0A, 3)
        .poke(0x4000, 0xFF)
        .poke(0x4000 + 40, 0xFF);
    let lit_lines = Session::of_frames(3)
        .in_both(&program.halt())
        .map(|snapshot| {
            (0..Picture::HEIGHT)
                .filter(|&line| snapshot.line(line)[Picture::AREA_LEFT] != [0; 3])
                .count()
        });
    assert_eq!(lit_lines, [2, 3]);
}

#[test]
#[ignore = "needs MAME"]
fn ports_where_nothing_answers_all_read_ff() {
    let mut program = Program::default();
    program
        .input(0x00, 0xFF, 0x4000)
        .input(0x18, 0xFF, 0x4001)
        .input(0x20, 0xFF, 0x4002);
    let [ours, mame] = Session::of_frames(3).in_both(&program.halt());
    assert_eq!(ours.ram[..3], [0xFF, 0xFF, 0xFF]);
    assert_eq!(mame.ram[..3], [0xFF, 0xFF, 0x00]);
}
