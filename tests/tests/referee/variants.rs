//! Programs that play the same game in other ways all pass the check.

use astrocade::{Cartridge, SystemRom};
use harness::{Firmware, Machine, Tape};
use othello::{Game, Rules, Side, Strategy};
use referee::{Check, Contest};

use crate::listings::{
    ANOTHER, CURSOR_LOOP, FAST, NO_STOP, SLOW, against, agreed, edited, machine, transcripts,
};

/// A whole game against the computer; and, with every square tried, a move and two passes.
#[track_caller]
fn passes(machine: &Machine) {
    agreed(machine, &against(Strategy::Random, 1), false);
    let probed = &agreed(machine, &transcripts("f5"), true)[0];
    assert_eq!(probed.squares_tried, 61 + 60 + 60);
    assert_eq!(probed.turns[0].accepted.unwrap().len(), 4);
}

macro_rules! variants {
    ($($name:ident: $edits:expr,)*) => {$(
        #[test]
        fn $name() {
            passes(&machine(&edited($edits)));
        }
    )*};
}

variants! {
    swapped_pieces: &[("200 C=2-P", "200 C=P-1"), ("X=5-Cmul 10", "X=Cmul 10-5"), ("X=64-Cmul 127", "X=Cmul 127-63"), ("if C K=", "if P=1K="), ("if C=0L=", "if P=2L=")],
    other_shapes_and_no_samples: &[("box X,Y,7,4,1;box X,Y,5,6,1", "box X,Y,7,2,1;box X,Y,3,6,1"), (",5,4,", ",1,2,"), ("X=64-Cmul 127;Y=9;gosub 50;", "")],
    colours_that_change_and_a_split_screen: &[("BC=168;FC=7", "BC=7;FC=0;&(9)=20;&(0)=90;&(1)=90;&(2)=250;&(3)=250"), ("200 C=2-P;", "200 C=2-P;BC=5+Pmul 64;")],
    a_board_shifted_right_and_up: &[("box X,Y,", "box X+1,Y+1,"), ("box A,B,", "box A+1,B+1,"), ("PX(X+I+3,Y+J)", "PX(X+I+4,Y+J+1)"), ("PX(X+I,", "PX(X+I+1,"), ("PX(A+3,", "PX(A+4,"), ("PX(A,", "PX(A+1,"), ("PX(X+3,", "PX(X+4,"), ("Tmul 10,0,", "Tmul 10+1,1,"), ("box 0,Tmul 9,", "box 1,Tmul 9+1,")],
    the_opening_mirrored: &[("X=5-Cmul 10", "X=Cmul 10-5")],
    a_slow_cursor: SLOW,
    a_fast_cursor: FAST,
    a_cursor_that_does_not_stop_at_the_edge: NO_STOP,
    a_cursor_drawn_as_an_outline: &[("box X,Y,7,6,3;", "box X,Y,7,6,3;box X,Y,5,4,3;")],
    boxes_that_cover_the_grid_lines: &[("box X,Y,7,6,3;", "box X,Y,11,10,3;")],
    a_cursor_that_only_flickers: &[(CURSOR_LOOP, "220 box X,Y,7,6,3;for T=1to 2;next T;box X,Y,7,6,3;for T=1to 40;next T;")],
    a_cursor_with_no_pause_while_it_shows: &[(CURSOR_LOOP, "220 box X,Y,7,6,3;box X,Y,7,6,3;for T=1to 25;next T;")],
    a_trigger_that_is_read_all_the_time: &[(CURSOR_LOOP, "220 box X,Y,7,6,3;for T=1to 30;next T;box X,Y,7,6,3;for T=1to 12;if TR(P)=0next T\n225 ")],
}

#[test]
fn another_program_altogether() {
    passes(&machine(ANOTHER));
}

#[test]
fn passes_on_every_side_even_where_the_cursor_cannot_be_drawn() {
    let listing = edited(&[(
        "box X,Y,7,6,3;for T=1to 30;next T;box X,Y,7,6,3",
        "W=3mul (ABS(Y)<36);box X,Y,7,6,W;for T=1to 30;next T;box X,Y,7,6,W",
    )]);
    agreed(&machine(&listing), &transcripts(&"f5\n".repeat(6)), false);
}

#[test]
fn another_font_and_slower_keys() {
    let mut machine = Machine::new(&Firmware {
        system: SystemRom::new(include_bytes!("../../../roms/test/stand-in/system.bin")).unwrap(),
        cartridge: Cartridge::new(include_bytes!("../../../roms/test/stand-in/basic.bin")).ok(),
        ..Firmware::own()
    });
    machine.load(Tape::tribute());
    passes(&machine);
}

#[test]
fn a_probed_game_reads_as_the_reference_plays_it() {
    let report = &agreed(
        &machine(tapes::TRIBUTE_LISTING),
        &against(Strategy::Greedy, 1),
        true,
    )[0];
    let (mut game, mut squares) = (Game::new(Rules::OJello), 0);
    for turn in &report.turns {
        assert_eq!((turn.side, turn.board), (game.to_move(), game.board()));
        assert_eq!(
            turn.accepted,
            (turn.side == Side::White).then(|| game.legal_squares())
        );
        squares += turn
            .accepted
            .map_or(0, |_| game.board().empty_squares().len() + 1);
        game.play(turn.choice).unwrap();
    }
    assert!(game.is_over());
    assert_eq!(
        (report.last_board, report.squares_tried),
        (Some(game.board()), squares)
    );
}

#[test]
fn a_seed_gives_the_same_games_in_any_order() {
    let check = Check::new(&machine(tapes::TRIBUTE_LISTING), 1, false).unwrap();
    let contest = Contest::Computer(Strategy::Random);
    let [second, first, again] = [1, 0, 1].map(|index| check.play(&contest, index).turns);
    assert_eq!(second, again);
    assert_ne!(first, second);
}
