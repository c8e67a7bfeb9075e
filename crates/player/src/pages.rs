//! What is on each page of the menu. A page holds only what applies.

use std::path::{Path, PathBuf};

use machine::roms::{self, Image};
use machine::{Choice, Media, Tape};
use referee::Phase;
use tape::Item;

use crate::action::{Action, Errand, Navigation, Page, Purpose};
use crate::bindings::{Duty, Part};
use crate::command::Command;
use crate::host::{Disk, Request, Stored};
use crate::menu::{Entry, PageContents};
use crate::names::{brief, name_of, short_name, title_of};
use crate::settings::{Change, Look, VOLUME_STEP};
use crate::situation::Situation;
use crate::{browser, prompts, states};

pub fn contents(page: &Page, now: Situation) -> PageContents {
    let disk = now.desk.host.disk();
    match page {
        Page::Main => main(now),
        Page::Help => help(now),
        Page::Controls => controls(now),
        Page::Binding(duty) => PageContents::new(
            duty.label(),
            vec![Entry::new("Cancel", "", Navigation::Back)],
        )
        .saying("Press the key or the pad's button that is to do this. The menu's own cancels."),
        Page::Options => options(now),
        Page::Tape => tape(now),
        Page::States => save_states(now),
        Page::State(file) => state(file, now),
        Page::Deleting(file) => {
            let entries = vec![
                Entry::new("Keep it", "", Navigation::Back),
                Entry::new("Delete it", "", Errand::DeleteState(file.clone())),
            ];
            PageContents::new("Delete this state?", entries).saying(short_name(&file.name))
        }
        Page::Folder(path) => {
            disk.map_or_else(PageContents::default, |it| folder(path.as_deref(), it, now))
        }
        Page::Places => {
            let places = disk.map(Disk::places).unwrap_or_default().into_iter();
            let entry = |place: PathBuf| Entry::more(place.to_string_lossy(), browse(&place));
            PageContents::new("Other places", places.map(entry).collect())
        }
        Page::Programs(choices, purpose) => {
            let entry = |choice: &Choice| {
                let take = Errand::Choose(choice.clone(), *purpose);
                Entry::new(short_name(&choice.title), "", take)
            };
            PageContents::new("Which program?", choices.iter().map(entry).collect())
        }
        Page::NewTape(tape) => new_tape(tape, now),
        Page::Install(images, items) => install(images, items),
    }
}

/// A row for each of these commands that applies.
fn commands(commands: &[Command], now: Situation) -> Vec<Entry> {
    let entry = |&command: &Command| {
        let legend = now.legend(Duty::Command(command)).unwrap_or_default();
        Entry::new(command.label(), legend, Action::Do(command))
    };
    commands
        .iter()
        .filter(|&&it| now.allows(it))
        .map(entry)
        .collect()
}

fn main(now: Situation) -> PageContents {
    use Command::{
        CopyMoves, Hint, Keypad, NewGame, Open, Pass, Quit, Redo, Review, SaveProgram, TakeBack,
    };
    let session = now.session;
    let menu_key = now.legend(Duty::Command(Command::Menu)).unwrap_or_default();
    let mut entries = vec![Entry::new("Resume", menu_key, Navigation::Close)];
    entries.extend(commands(
        &[Hint, Pass, TakeBack, Redo, Review, CopyMoves],
        now,
    ));
    if session.othello().is_none() {
        entries.extend(commands(&[Keypad, SaveProgram], now));
        entries.push(Entry::new("Our game of Othello", "", Action::Do(NewGame)));
    } else if session.phase() == Phase::AskingPlayers {
        entries.extend(commands(&[Keypad], now));
    } else {
        entries.extend(commands(&[NewGame], now));
    }
    entries.extend(commands(&[Open], now));
    if now.has_built_in_games() {
        entries.push(Entry::new(
            "Bally's built-in games",
            "",
            Errand::BuiltInGames,
        ));
    }
    let listing = session.machine.deck().tape().filter(|_| !now.is_desktop());
    entries.extend(listing.and_then(Tape::bytes).map(|bytes| {
        let share = Request::Share(basic::write_listing(&bytes));
        Entry::new("Share", "a link that runs it", Action::Ask(share))
    }));
    entries.extend([
        Entry::more("Tape", Page::Tape),
        Entry::more("Save states", Page::States),
        Entry::more("Options", Page::Options),
        Entry::more("Help", Page::Help),
    ]);
    entries.extend(commands(&[Quit], now));
    PageContents::new(brief(&title_of(&session.machine)), entries)
}

fn help(now: Situation) -> PageContents {
    let entries = vec![
        Entry::more("Controls", Page::Controls),
        Entry::new("Close", "", Navigation::Close),
    ];
    PageContents {
        text: prompts::how_to_play(now),
        ..PageContents::new("How to play", entries)
    }
}

fn controls(now: Situation) -> PageContents {
    let (keys, pad) = (&now.settings.keys, &now.settings.pad);
    let hand = |socket: usize| {
        let parts = keys.hands()[socket].keys();
        parts.map(move |&part: &Part| Duty::Hand(socket, part))
    };
    let duties = hand(0)
        .chain(keys.commands.keys().map(|&it| Duty::Command(it)))
        .chain(hand(1));
    let entry = |duty: Duty| {
        let on_pad = match &pad.legends(duty)[..] {
            [_, _, _, _, ..] => "Any face button".to_owned(),
            few => few.join(", "),
        };
        let mut devices = vec![keys.legends(duty).join(", "), on_pad];
        devices.retain(|legends| !legends.is_empty());
        Entry::new(duty.label(), devices.join("  ·  "), Page::Binding(duty))
    };
    let restore = Entry::new(
        "Restore the defaults",
        "",
        Action::Change(Change::DefaultBindings),
    );
    PageContents::new("Controls", duties.map(entry).chain([restore]).collect()).saying(
        "Choose a line to give it another key or button. A pad's left stick always steers, and its right one turns the knob.",
    )
}

fn options(now: Situation) -> PageContents {
    let (window, play) = (&now.settings.window, &now.settings.play);
    let toggle = |label: &str, is_on: bool, change: fn(bool) -> Change| {
        Entry::new(
            label,
            if is_on { "on" } else { "off" },
            Action::Change(change(!is_on)),
        )
    };
    let volume = |volume: u32| Action::Change(Change::Volume(volume.min(100)));
    let (quieter, louder) = (
        play.volume.saturating_sub(VOLUME_STEP),
        play.volume + VOLUME_STEP,
    );
    let (look, next_look) = match window.picture {
        Look::Soft => ("television", Look::Sharp),
        Look::Sharp => ("sharp", Look::Whole),
        Look::Whole => ("whole pixels", Look::Soft),
    };
    let mut entries = vec![
        Entry {
            sideways: Some([volume(quieter), volume(louder)]),
            // For a pointer, which has no left and right: louder, and then round again.
            ..Entry::new(
                "Volume",
                format!("‹ {} ›", play.volume),
                volume(louder * u32::from(play.volume < 100)),
            )
        },
        Entry::new("Picture", look, Action::Change(Change::Picture(next_look))),
        toggle("Full screen", window.full_screen, Change::FullScreen),
    ];
    if now.session.othello().is_some() {
        entries.push(toggle(
            "Mark the legal squares",
            play.referee,
            Change::Referee,
        ));
        entries.extend(commands(&[Command::Keypad], now));
    } else {
        entries.push(Entry::new(
            "Hide or show the on-screen stick",
            "",
            Action::ToggleStick,
        ));
    }
    entries.extend(commands(
        &[Command::Panels, Command::Screenshot, Command::Reset],
        now,
    ));
    entries.push(Entry::more("Controls", Page::Controls));
    PageContents::new("Options", entries)
}

fn tape(now: Situation) -> PageContents {
    let deck = now.session.machine.deck();
    let mut entries = Vec::new();
    if let Some(tape) = deck.tape() {
        let label = if deck.is_playing() { "Stop" } else { "Play" };
        let counter = format!("at {}", machine::counter(deck.seconds()));
        entries.push(Entry::new(label, counter, Action::Do(Command::PlayTape)));
        entries.extend(commands(&[Command::RewindTape], now));
        let wind =
            |seconds: f64| Action::Seek(((deck.seconds() + seconds) / tape.seconds()) as f32);
        entries.push(Entry {
            sideways: Some([wind(-10.0), wind(10.0)]),
            ..Entry::new(
                "Wind on ten seconds",
                format!("‹ of {} ›", machine::counter(tape.seconds())),
                wind(10.0),
            )
        });
        let again = Errand::Take(Media::Tape(tape.clone()), Purpose::Start);
        entries.push(Entry::new("Reset and load it again", "", again));
    }
    let side_a = Action::Ask(Request::SideA);
    entries.push(Entry::new(
        "Our tape's side A",
        "with a synthetic voice",
        side_a,
    ));
    PageContents::new("Tape", entries)
}

fn state_entry(file: &Stored, action: impl Into<Action>, now: Situation) -> Entry {
    let note = states::note_of(&file.name, &now.desk.setup, &*now.desk.host).unwrap_or_default();
    let mut facts = vec![file.date.clone()];
    facts.extend(
        note.score()
            .map(|[white, black]| format!("{white}–{black}")),
    );
    let label = match file.name.as_str() {
        states::LATEST => format!("{}, as last played", note.title),
        name => short_name(name),
    };
    let mut entry = Entry::new(label, facts.join("  ·  "), action);
    entry.row.thumbnail = Some(note.thumbnail);
    entry
}

fn save_states(now: Situation) -> PageContents {
    let mut entries = commands(&[Command::SaveState], now);
    entries.push(Entry::new(
        "Rewind ten seconds",
        "",
        Action::RewindTenSeconds,
    ));
    let files = states::list(&*now.desk.host);
    entries.extend(
        files
            .iter()
            .map(|it| state_entry(it, Page::State(it.clone()), now)),
    );
    PageContents::new("Save states", entries)
}

fn state(file: &Stored, now: Situation) -> PageContents {
    let mut load = state_entry(file, Errand::LoadState(file.clone()), now);
    let title = std::mem::replace(&mut load.row.label, "Load".to_owned());
    let mut entries = vec![load];
    if !now.is_desktop() {
        entries.push(Entry::new(
            "Download",
            "",
            Errand::DownloadState(file.clone()),
        ));
    }
    entries.push(Entry::more("Delete", Page::Deleting(file.clone())));
    PageContents::new(title, entries)
}

fn browse(folder: &Path) -> Navigation {
    Navigation::Replace(Page::Folder(Some(folder.to_owned())))
}

/// With no `path`, the recent files come first, and then the folder of the last.
fn folder(path: Option<&Path>, disk: &dyn Disk, now: Situation) -> PageContents {
    let open = |file: &Path, detail: &str| {
        Entry::new(
            name_of(file),
            detail,
            Errand::OpenFile(file.to_owned(), Purpose::Use),
        )
    };
    let recent = &now.desk.recent;
    let files = if path.is_none() {
        recent.files(disk)
    } else {
        Vec::new()
    };
    let folder = path.map_or_else(|| recent.folder(disk), Path::to_owned);
    let mut page = PageContents::new("Open", files.iter().map(|it| open(it, "recent")).collect())
        .saying(folder.to_string_lossy());
    page.entries.extend(
        folder
            .parent()
            .map(|parent| Entry::more("..", browse(parent))),
    );
    match browser::entries(&folder, disk) {
        Ok(entries) => page.entries.extend(entries.iter().map(|(path, is_folder)| {
            if *is_folder {
                Entry::more(name_of(path), browse(path))
            } else {
                open(path, "")
            }
        })),
        Err(error) => page
            .text
            .push(format!("This folder cannot be read: {error}")),
    }
    page.entries.push(Entry::more(
        "Other places",
        Navigation::Replace(Page::Places),
    ));
    page
}

fn new_tape(tape: &Tape, now: Situation) -> PageContents {
    let start = Errand::Take(Media::Tape(tape.clone()), Purpose::Start);
    let mut entries = vec![Entry::new("Reset and load it", "", start)];
    if now.session.is_at_prompt() {
        entries.push(Entry::new(
            "Add it to the program in memory",
            "",
            Errand::Merge(tape.clone()),
        ));
    }
    entries.extend([
        Entry::new(
            "Leave it in the deck, stopped",
            "",
            Errand::Insert(tape.clone()),
        ),
        Entry::new("Cancel", "", Navigation::Close),
    ]);
    PageContents::new(short_name(tape.name()), entries)
        .saying("What you have now will be kept under Save states.")
}

fn install(images: &std::rc::Rc<[Image]>, items: &[Item]) -> PageContents {
    let known = images
        .iter()
        .filter_map(|image| roms::identify(&image.bytes));
    let mut entries = vec![Entry::new("Install", "", Errand::Install(images.clone()))];
    if images.len() < items.len() || known.clone().any(|it| it.role != roms::Role::System) {
        entries.push(Entry::new("Only open it", "", Errand::Read(items.to_vec())));
    }
    entries.push(Entry::new("Cancel", "", Navigation::Close));
    PageContents {
        text: known.map(|known| known.title.to_owned()).collect(),
        ..PageContents::new("Use Bally's ROMs from now on?", entries)
    }
}
