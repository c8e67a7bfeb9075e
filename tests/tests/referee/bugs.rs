//! Bugs planted in our listing are caught and named, by a check and by a case, and the
//! check's script shows each again.

use othello::Strategy;
use referee::{Contest, FaultKind};
use testkit::habits::perkins_listing;

use crate::cases;
use crate::listings::{SHORT_FLIP, against, edited, machine, reports, transcripts, with_edits};

#[track_caller]
fn is_caught(listing: &str, contests: &[Contest], probes: bool, kind: FaultKind, words: &str) {
    let mut machine = machine(listing);
    let failure = reports(&machine, contests, probes).find_map(|report| report.failure);
    let failure = failure.expect("the bug was missed");
    assert_eq!(failure.fault.kind, kind, "{}", failure.fault);
    assert!(failure.fault.detail.contains(words), "{}", failure.fault);

    testkit::run_script(&failure.script, &mut machine).unwrap();
    assert!(
        machine.console().state() == failure.machine.console().state(),
        "the replay differs"
    );

    // Only a game against it shows the computer's bugs, and each listing has other replies.
    let against_computer = std::iter::once_with(|| cases::against_computer(listing));
    let mut failures = Vec::new();
    let is_named = cases::failures(listing, cases::of_moves().chain(against_computer)).any(|it| {
        failures.push(it.clone());
        it.contains(&kind.to_string()) || it.contains(words)
    });
    assert!(is_named, "no case says {kind}:\n{}", failures.join("\n"));
}

const PROBED: bool = true;
const UNPROBED: bool = false;

macro_rules! bugs {
    ($($name:ident: $edits:expr, $probes:expr => $kind:ident $words:expr;)*) => {$(
        #[test]
        fn $name() {
            let contest = against(Strategy::Random, 3);
            is_caught(&edited($edits), &contest, $probes, FaultKind::$kind, $words);
        }
    )*};
}

bugs! {
    a_direction_missed: &[("if I=Jreturn", "if (I=J)+(I+J=-10)return")], PROBED => LegalMoveRefused "a direction missed (west)";
    a_direction_not_flipped: &[("if I=Jreturn", "if (I=J)+Mmul (I+J=19)mul (F>0)return")], UNPROBED => WrongFlips "a direction missed (north-east)";
    a_line_through_an_empty_square: &[("if PX(A+3,B)=0return", "if (ABS(A)>40)+(ABS(B)>36)+(P-1)mul (PX(A+3,B)=0)return")], PROBED => IllegalMoveAccepted "through an empty square";
    a_flip_that_stops_short: SHORT_FLIP, UNPROBED => WrongFlips "a flip that stops short";
    a_flip_that_goes_too_far: &[("26 A=A-I", "25 if Mmul Cbox A,B,5,4,3\n26 A=A-I")], UNPROBED => WrongFlips "after White played";
    a_wrong_score_for_the_person: &[("K=K+F+1", "K=K+F+(F<3)")], UNPROBED => WrongScore "the screen says";
    a_wrong_score_that_the_next_move_puts_right: &[("print #2,K,", "print #2,K+(P=1)mul (K>9),")], UNPROBED => WrongScore "the screen says";
    a_wrong_last_score: &[("print #2,L,", "print #2,L+(K+L=64),")], UNPROBED => WrongScore "the screen says";
    a_move_that_captures_nothing: &[("if Fgoto 420", "if Fgoto 420\n275 if X=35if Y=32gosub 50;goto 420")], PROBED => IllegalMoveAccepted "h1, which captures nothing";
    a_move_on_an_occupied_square: &[("260 if PX(X+3,Y)goto 280", "260 .")], PROBED => IllegalMoveAccepted "is occupied";
    a_refusal_that_leaves_a_piece: &[("280 gosub 70", "280 gosub 50;gosub 70")], PROBED => IllegalMoveAccepted "White played";
    an_end_before_the_board_is_full: &[("K+L<64", "K+L<63")], UNPROBED => EarlyEnd "1 squares empty";
    no_end_on_a_full_board: &[("if K+L<64", "")], UNPROBED => LateEnd "the board is full";
    a_computer_that_gives_up: &[("if H=-999goto", "if (H=-999)+(K+L>12)goto")], UNPROBED => NeedlessPass "could have played";
    a_computer_that_cheats: &[("350 X=D", "345 if K+L>8X=35;Y=32;F=0;gosub 50;goto 420\n350 X=D")], UNPROBED => IllegalReply "Black played h1";
    an_endless_loop: &[("350 X=D", "345 if K+L>8goto 345\n350 X=D")], UNPROBED => Hang "nothing was drawn";
    a_division_by_zero: &[("350 X=D", "350 X=Ddiv (K+L<8)")], UNPROBED => Stopped "HOW?";
    a_stop: &[("350 X=D", "350 STOP;X=D")], UNPROBED => Stopped "prompt";
    a_stick_that_is_upside_down: &[("Y+JY(P)", "Y-JY(P)")], PROBED => Controls "cannot be moved";
}

#[test]
fn an_end_after_one_pass() {
    let listing = edited(&[("if S<2", "if S<1")]);
    is_caught(
        &listing,
        &transcripts("f5"),
        UNPROBED,
        FaultKind::EarlyEnd,
        "two passes",
    );
}

#[test]
fn a_turn_that_does_not_change_hands() {
    let listing = edited(&[("P=3-P;", "")]);
    is_caught(
        &listing,
        &transcripts("f5"),
        UNPROBED,
        FaultKind::WrongTurn,
        "Black is to move",
    );
}

#[test]
fn bugs_are_caught_among_perkins_habits_too() {
    use FaultKind::{EarlyEnd, LateEnd, WrongFlips, WrongScore};
    for (edit, kind, words) in [
        (("if PX(CX,0)=0", "if PX(CX,9)=0"), LateEnd, "both sides"),
        (("if PX(CX,0)=0", "if 0"), EarlyEnd, "two passes"),
        // A PASS that is never rubbed out ends the game at the other side's next.
        (
            ("200 C=P-1;gosub 70;CY=0;print \"    \",;", "200 C=P-1;"),
            EarlyEnd,
            "two passes",
        ),
        (("Q=1to R;", "Q=1to 1;"), WrongFlips, "stops short"),
        (("@(P)+F+1", "@(P)+F+(F=1)"), WrongScore, "the screen says"),
        (
            ("if I=Jreturn", "if (I=J)+(I+J=-10)return"),
            WrongFlips,
            "(west)",
        ),
    ] {
        // The second game has a pass in the middle.
        let games = transcripts("e6f4e3f6g5d6e7f5c5\nd3c3b3b2f5a3a1c1e3f2");
        is_caught(
            &with_edits(&perkins_listing(), &[edit]),
            &games,
            UNPROBED,
            kind,
            words,
        );
    }
}

#[test]
fn another_game_is_told_from_this_one() {
    for (listing, words) in [
        ("10 PRINT \"HELLO\"", "does not ask"),
        (
            "10 INPUT \"HOW MANY PLAYERS?\"N\n20 BOX 0,0,9,9,3;A=JX(1);GOTO 20",
            "no grid",
        ),
    ] {
        is_caught(
            listing,
            &transcripts("f5"),
            PROBED,
            FaultKind::NotThisGame,
            words,
        );
    }
}
