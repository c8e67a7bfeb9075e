//! Recordings that the deck cannot play just as they lie.

use machine::Notice;

use super::*;

fn tapes_on(rate: u32, tracks: &[Vec<f32>]) -> Vec<Tape> {
    let folder = tempfile::tempdir().unwrap();
    let path = write_tracks(folder.path(), rate, tracks);
    (1..=tracks.len())
        .map(|number| testkit::open_tape(&path, number))
        .collect()
}

fn remarks_on(machine: &mut Machine, word: &str) -> bool {
    let notices = machine.drain_notices();
    matches!(&notices[..], [Notice::Remark { remark, .. }] if remark.contains(word))
}

#[test]
fn half_and_double_speed_load_in_the_usual_time() {
    let load = |rate| {
        let mut machine = loading(tapes_on(rate, &[tones(&bytes(LISTING))]).remove(0));
        assert_eq!(remarks_on(&mut machine, "speed"), rate != RATE);
        assert!(machine.wait_text("ALL DONE", 2000), "{}", machine.text());
        machine.console().frames()
    };
    let frames = [RATE, RATE / 2, RATE * 2].map(load);
    assert!(
        frames.iter().all(|it| it.abs_diff(frames[0]) < 10),
        "{frames:?}"
    );
}

#[test]
fn programs_that_lie_side_by_side_each_load_alone() {
    let left = tones(&bytes("10 .THE FIRST SIDE\n20 PRINT 111*3"));
    let mut right = tones(&bytes("30 .THE OTHER SIDE\n40 PRINT 111*7"));
    right.reverse();
    let tapes = tapes_on(RATE, &[left, right]);
    for (tape, (shown, absent)) in tapes.into_iter().zip([("333", "777"), ("777", "333")]) {
        let mut machine = loading(tape);
        assert_eq!(remarks_on(&mut machine, "backwards"), shown == "777");
        assert!(machine.wait_text(shown, 2000), "{}", machine.text());
        machine.run_frames(60);
        assert!(!machine.shows(absent), "{}", machine.text());
    }
}
