//! Names every public item of release 0.1 by its path in that release. The compiler is the judge:
//! this file stops compiling if an item moves, loses an auto trait, or grows where it may not.
#![allow(unused_imports, reason = "importing an item is how it is named")]

use std::panic::{RefUnwindSafe, UnwindSafe};

/// Names methods and constants.
macro_rules! items {
    ($($type:ty: $($item:ident)*;)*) => { $($(let _ = <$type>::$item;)*)* };
}

/// Names a struct's fields. `exactly` also holds that it can be built from them.
macro_rules! fields {
    (exactly $($type:ident: $($field:ident)*;)*) => {
        $(let _ = |it: $type| $type { $($field: it.$field),* };)*
    };
    ($($type:ty: $($field:ident)*;)*) => { $($(let _ = |it: $type| { let _ = it.$field; };)*)* };
}

/// Names an enum's variants. `exactly` also holds that there are no others.
macro_rules! variants {
    (exactly $($type:ident: $($variant:ident)*;)*) => {
        $(let _ = |it: $type| match it { $($type::$variant { .. } => ()),* };)*
    };
    ($($type:ident: $($variant:ident)*;)*) => {
        $($(let _ = |it: $type| matches!(it, $type::$variant { .. });)*)*
    };
}

/// Holds that types have every auto trait, or those in brackets.
macro_rules! auto_traits {
    ([$($bound:ident)*] $($type:ty),*) => {{
        fn holds<T: $($bound +)* Unpin>() {}
        $(holds::<$type>();)*
    }};
    ($($type:ty),*) => { auto_traits!([Send Sync UnwindSafe RefUnwindSafe] $($type),*) };
}

#[test]
#[rustfmt::skip]
fn z80() {
    use astrocade::z80::{Bus, Cpu, InterruptMode, LastStep, Refresh};
    #[expect(dead_code, reason = "generic methods can be named only in a call")]
    fn generic<B: Bus>(cpu: &mut Cpu, bus: &mut B) {
        items! { B: fetch read write input output acknowledge idle; }
        cpu.step(bus);
        cpu.run_until(bus, |_| true);
        cpu.interrupt(bus);
        cpu.non_maskable_interrupt(bus);
    }
    items! { Cpu: new q is_halted skip_halted_fetches accepts_interrupt reset; }
    fields! { Cpu: a f b c d e h l pc sp ix iy wz alternate_af alternate_bc alternate_de
        alternate_hl i r iff1 iff2 interrupt_mode last_step; }
    variants! { exactly InterruptMode: Zero One Two; }
    variants! { LastStep: Plain SetFlags CopiedIff2 EnabledInterrupts RestoredInterrupts Halted
        PrefixIx PrefixIy; }
    auto_traits!(Cpu, InterruptMode, LastStep, Refresh);
}

#[test]
#[rustfmt::skip]
fn astrocade() {
    use astrocade::{
        CLOCK_HZ, Cartridge, Console, ConsoleState, Controls, Expansion, FRAME_HZ, Hand, Key, Keypad,
        Picture, RomError, Switches, SystemRom, Trespass, TrespassKind, UnknownExpansion, rgb,
    };
    items! {
        Console: new run_frame step_instruction reset frames cycles beam cpu ram peek
            watch_system_rom trespass controls controls_mut hand_reads keypad_reads set_light_pen
            picture set_drawing set_sample_rate take_samples plug_tape_box feed_tape_bit
            listens_to_tape record_tape take_tape_output feed_jack_level take_jack_output state
            restore;
        Key: ROWS COLUMNS at all from_legend legend row column;
        Keypad: press release clear is_pressed;
        Switches: UP DOWN LEFT RIGHT TRIGGER;
        Expansion: ALL name;
        Cartridge: new bytes has_tape_jack with_tape_jack;
        SystemRom: SIZE new bytes;
        Picture: WIDTH HEIGHT AREA_WIDTH AREA_HEIGHT AREA_LEFT AREA_TOP full area_row pixel;
    }
    fields! { exactly Controls: keypad hands; Hand: switches knob; }
    fields! { Trespass: address from_pc kind; }
    variants! { exactly TrespassKind: Jump Read; }
    variants! {
        Expansion: None BlueRam4K BlueRam16K BlueRam32K ViperSystem1 LilWhiteRam RAndL64K;
        RomError: SystemRomSize CartridgeSize;
    }
    auto_traits!(Cartridge, Console, ConsoleState, Controls, Expansion, Key, Picture, RomError,
        SystemRom, Trespass, UnknownExpansion);
}

#[test]
#[rustfmt::skip]
fn basic_and_the_data() {
    use basic::{
        ERASE, Error, GO, HALT, ListingError, PAUSE, Press, check_fits, decode_text,
        has_numbered_line, keyword, legends, line_at, load_listing, looks_like_listing, presses,
        read_listing, starts_program, to_char, typed, with_autorun, write_listing,
    };
    use roms::{BASIC, DEMO, SYSTEM, SYSTEM_OFFERED, SYSTEM_UNUSED};
    use tapes::{TRIBUTE_LISTING, TRIBUTE_WAV};
    fields! { exactly Press: row column; }
    fields! { ListingError: line number cause; }
    variants! { Error: Character Word Braces Empty LineNumber LineTooLong ProgramTooLong; }
    auto_traits!(Error, ListingError, Press);
}

#[test]
#[rustfmt::skip]
fn othello() {
    use othello::{
        Board, Direction, Error, Game, Move, Player, Rules, Side, Square, Squares, Transcript, perft,
        read_transcripts,
    };
    let _ = |board: Board| board.with(Squares::ALL, None);
    items! {
        Board: OPENING discs empty_squares get mirrored legal_squares mobility flips_toward flips
            after stable_discs;
        Side: other letter;
        Game: new from_position board to_move follows_pass legal_squares allows play after is_over
            leader;
        Move: mirrored;
        Player: ALL name choose;
        Direction: ALL;
        Square: at column row index mirrored ray;
        Squares: NONE ALL len is_empty contains iter;
        Transcript: moves;
    }
    variants! { exactly
        Side: White Black;
        Move: Place Pass;
        Rules: Modern OJello;
        Direction: North NorthEast East SouthEast South SouthWest West NorthWest;
    }
    variants! {
        Error: NotASquare NotABoard NotAPlayer Illegal Transcript NoGames;
        Player: Random Greedy Edges Squares Mobility;
    }
    auto_traits!(Board, Direction, Error, Game, Move, Player, Rules, Squares, Transcript);
}

#[test]
#[rustfmt::skip]
fn tape() {
    use tape::limits::{
        CHANNELS, CROSSINGS, HOURS, SAMPLE_RATES, UNPACKED_GIB, ZIP_DEPTH, ZIP_MEMBERS,
    };
    use tape::{
        BAUD, Bit, Byte, Cause, Damage, Error, Item, Player, Program, Recording, Span, SpanKind,
        crossings, decode, encode, open, open_bytes, write_atomically, write_levels_wav,
        write_programs_wav, write_wav,
    };
    items! {
        Player: rate next;
        Item: name size is_in_zip is_audio read play;
        Program: values is_damaged bits;
        Recording: of_bits;
    }
    fields! { exactly Bit: time level; }
    fields! {
        Error: name cause;
        Byte: value time damage;
        Program: start end speed quality channel bytes;
        Recording: duration spans programs read_error;
        Span: kind start end;
    }
    variants! {
        Cause: Io NotAFile Empty NotAudio Unsupported BadAudio BadZip BeyondLimit NoProgram
            AstroBasic;
        Damage: Doubtful Broken Dropout CutOff;
        SpanKind: Speech Silence Program;
    }
    auto_traits!(Bit, Recording);
    auto_traits!([Send Sync] Error, Item, Player);
}

#[test]
#[rustfmt::skip]
fn harness() {
    use harness::library::{
        Image, Known, Library, Role, identify, open_cartridge, open_system_rom, scan,
    };
    use harness::script::{Failure, Script};
    use harness::{
        Choice, Deck, Error, Firmware, Machine, Media, Recorder, SaveState, Snapshot, Speaker, Take,
        Tape, Taps, damage_reports, write_screenshot,
    };
    let _ = || Tape::from_listing("", "");
    let _ = |name: String, cause: String| Error::File { name, cause };
    let _ = |place: String, cause: Error| Failure::File { place, cause };
    let _ = |place, cause, screen| Failure::Check { place, cause, screen };
    items! {
        Tape: tribute TRIBUTE_NAME from_bytes name is_for_jack damage open suiting;
        Deck: tape is_playing seconds progress;
        Firmware: own has_tape_jack has_basic describe;
        Machine: new firmware console console_mut picture step run_frames reset take_notices
            snapshot restore deck load insert_tape play_tape stop_tape rewind_tape is_loading
            load_failure finish_loading queue_key queue_codes queue_erase cancel_typing is_typing
            tap type_text text shows wait_text;
        Media: open;
        Recorder: default listen quiet_frames take;
        Take: is_deliberate write;
        Speaker: new connect listen;
        SaveState: write read suits_system suits_cartridge resume;
        Image: describe is_original;
        Library: at folder original install;
        Script: open parse inputs outputs run;
    }
    fields! { exactly Firmware: system cartridge expansion; }
    fields! { Choice: title media; Known: title role file_name; Image: name bytes; }
    variants! { exactly Media: Tape Cartridge State; }
    variants! { Error: Tape Load; Role: System Basic AstroBasic; }
    auto_traits!(Choice, Deck, Firmware, Image, Known, Library, Machine, Recorder, SaveState, Script,
        Snapshot, Take, Tape, Taps);
    auto_traits!([Send Sync] Error, Failure);
    auto_traits!([Send] Speaker);
}

#[test]
#[rustfmt::skip]
fn referee() {
    use harness::referee::{
        Check, Contest, Failure, Fault, FaultKind, Phase, Report, Taps, Turn, Watcher,
    };
    let _ = |check: Check, contest, threads| check.run(contest, threads, |_| Err(()));
    items! {
        Check: new;
        Contest: games;
        Taps: default update;
        Watcher: observe phase legal_squares hint cursor board square_centre turns_played
            take_complaint;
    }
    fields! {
        Failure: fault machine script;
        Report: turns last_board squares_tried failure;
        Fault: kind detail boards;
        Turn: side board accepted choice;
    }
    variants! {
        Contest: Computer Transcripts;
        FaultKind: NotThisGame Stopped Hang Controls LegalMoveRefused IllegalMoveAccepted WrongFlips
            WrongScore IllegalReply NeedlessPass WrongTurn EarlyEnd LateEnd;
        Phase: NoGame AskingPlayers HumanTurn Thinking Moving GameOver;
    }
    auto_traits!(Check, Contest, Phase, Report, Taps, Watcher);
}
