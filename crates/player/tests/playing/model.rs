//! Two windows share one storage, do things at random, and are killed between any two of its steps,
//! while its writes fail or are torn. Whatever a window has called saved must be in some entry.

use std::sync::LazyLock;

use fastrand::Rng;
use player::Begin;
use serde::Deserialize;

use super::*;

/// States to open, which spares each sequence a load: a game for two, one against the computer, and
/// BASIC's prompt.
static STATES: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let game = |answer: &str| {
        let mut user = User::start(&Home::default(), None, false);
        user.until_title("how many players");
        user.click(answer);
        user.until_title("2-2");
        user
    };
    [
        game("Two players"),
        game("One player"),
        User::at_the_prompt(),
    ]
    .map(|mut user| {
        user.wait(200);
        user.home
            .get(Folder::States, &user.home.names(Folder::States)[0])
    })
});

#[derive(Default, Deserialize)]
#[serde(default)]
struct Note {
    record: Option<Moves>,
    undone: Vec<Moves>,
}

#[derive(Deserialize)]
struct Moves {
    moves: Vec<String>,
}

struct Window {
    user: User,
    remembered: Option<String>,
    /// Typed since it started or opened something.
    lines: Vec<String>,
}

struct Sequence {
    random: Rng,
    home: Home,
    windows: [Window; 2],
    /// Whether the storage keeps up, and does not fail.
    is_sound: bool,
    saved_games: Vec<Vec<String>>,
    saved_lines: Vec<String>,
    next_line: u32,
}

impl Window {
    fn new(user: User) -> Self {
        Self {
            user,
            remembered: None,
            lines: Vec::new(),
        }
    }

    fn moves(&self) -> Vec<String> {
        self.user.moves().iter().map(ToString::to_string).collect()
    }
}

impl Sequence {
    fn new(seed: u64, has_locks: bool) -> Self {
        let (mut random, home) = (Rng::with_seed(seed), Home::default());
        home.0.borrow_mut().has_no_locks = !has_locks;
        let windows = [(); 2].map(|()| {
            let state = &STATES[random.choice([0, 0, 0, 1, 2, 2]).unwrap()];
            Window::new(User::start(&home, Some(state), false))
        });
        Self {
            random,
            home,
            windows,
            is_sound: true,
            saved_games: Vec::new(),
            saved_lines: Vec::new(),
            next_line: 20,
        }
    }

    /// One window runs for a tick, while both work the storage.
    fn tick(&mut self, index: usize) {
        self.windows[index]
            .user
            .player
            .tick(std::time::Duration::from_secs(1));
        for window in &mut self.windows {
            window.user.home.work(20);
            window.user.home.work_storage(if self.is_sound {
                usize::MAX
            } else {
                self.random.usize(..3)
            });
        }
        let window = &mut self.windows[index];
        window.remembered = window.user.remembered().or(window.remembered.take());
        if window.user.player.is_saved() {
            self.saved_games.push(window.moves());
            self.saved_games.dedup();
            self.saved_lines.append(&mut window.lines);
        }
    }

    fn until(&mut self, index: usize, most_ticks: u32, is_so: impl Fn(&User) -> bool) -> bool {
        (0..most_ticks).any(|_| {
            self.tick(index);
            is_so(&self.windows[index].user)
        })
    }

    fn expect_saved_within(&mut self, index: usize, ticks: u32) {
        if self.is_sound {
            assert!(
                self.until(index, ticks, |user| user.player.is_saved()),
                "not saved in time"
            );
        } else {
            let ticks = self.random.u32(..ticks);
            self.until(index, ticks, |user| user.player.is_saved());
        }
    }

    fn work(&mut self, index: usize) {
        let user = &mut self.windows[index].user;
        let (title, machine) = (user.player.title(), user.player.machine());
        if title.contains(" move") {
            let (moves, legal) = (user.moves().len(), user.game().legal_squares());
            let square = self.random.choice(legal.iter().collect::<Vec<_>>());
            user.size = (320, 400);
            let at = user.find(&square.map_or("Pass".to_owned(), |it| it.to_string()));
            user.point(Motion::Down, at);
            user.point(Motion::Up, at);
            if self.until(index, 300, |user| user.moves().len() > moves) {
                self.expect_saved_within(index, 60);
            }
            if self.random.bool() {
                self.until(index, 300, |user| user.player.title().contains(" · "));
            }
        } else if title.ends_with("file") && machine.is_at_prompt() {
            self.next_line += 1;
            user.player
                .handle(Event::Paste(format!("{}+\n", self.next_line)));
            self.windows[index]
                .lines
                .push(format!("{} +", self.next_line));
            self.expect_saved_within(index, 180);
        } else {
            self.until(index, 20, |user| user.player.title().contains(" move"));
        }
    }

    fn act(&mut self) {
        let index = self.random.usize(..2);
        let window = &mut self.windows[index];
        match self.random.u8(..16) {
            0..7 => return self.work(index),
            7 => window.user.command(
                self.random
                    .choice([Command::TakeBack, Command::TakeBack, Command::Redo])
                    .unwrap(),
            ),
            8 => {
                window.lines.clear();
                let commands = [Command::SaveState, Command::LoadState, Command::NewGame];
                window.user.command(self.random.choice(commands).unwrap());
                if window.user.menu().starts_with("New game") {
                    window.user.choose(&["The tape"]);
                }
            }
            9 => {
                let files = [&STATES[0][..], &STATES[2], b"10 CLEAR", roms::DEMO];
                let file = self.random.choice(files).unwrap().to_vec();
                window
                    .user
                    .player
                    .handle(Event::Run(tape::open_bytes("file", file).unwrap()));
                window.lines.clear();
            }
            10 | 11 => {
                self.is_sound ^= true;
                self.home.0.borrow_mut().faults = (!self.is_sound).then(|| (self.random.fork(), 3));
            }
            _ => {
                if self.random.bool() {
                    window.user.player.close();
                }
                window.user.home.work_storage(self.random.usize(..6));
                window.user.home.kill();
                // A reload, a fresh start, or a tab that is duplicated from the other.
                let remembered = self
                    .random
                    .choice([0, 1, 2])
                    .and_then(|it| self.windows.get(it)?.remembered.clone());
                self.windows[index] =
                    Window::new(User::begin(&self.home, Begin::Last(remembered), false));
            }
        }
        // What was asked for has its effect before anything is typed.
        let was_sound = std::mem::replace(&mut self.is_sound, self.random.bool());
        self.until(index, 2, |_| false);
        self.is_sound = true;
        self.until(index, 3, |_| false);
        self.is_sound = was_sound;
    }

    /// What was called saved, and is in no entry.
    fn lost(mut self) -> Vec<String> {
        self.windows
            .iter()
            .for_each(|window| window.user.home.kill());
        for state in self.home.states() {
            let note: Note = rmp_serde::from_slice(&state.note).unwrap_or_default();
            for line in note.record.iter().chain(&note.undone) {
                self.saved_games
                    .retain(|moves| !line.moves.starts_with(moves));
            }
            if note.record.is_none() && !self.saved_lines.is_empty() {
                let program = Home::program_in(&state).unwrap_or_default();
                self.saved_lines
                    .retain(|line| !program.lines().any(|it| it == line));
            }
        }
        let games = self.saved_games.iter().filter(|moves| !moves.is_empty());
        games
            .map(|moves| moves.join(" "))
            .chain(self.saved_lines)
            .collect()
    }
}

/// What a sequence loses, and how many games and lines were called saved in it.
fn run(seed: u64, has_locks: bool) -> (Vec<String>, [usize; 2]) {
    let mut sequence = Sequence::new(seed, has_locks);
    (0..12).for_each(|_| sequence.act());
    let games = sequence
        .saved_games
        .iter()
        .filter(|it| !it.is_empty())
        .count();
    let counts = [games, sequence.saved_lines.len()];
    (sequence.lost(), counts)
}

fn holds_for(seeds: std::ops::Range<u64>) {
    let (mut games, mut lines) = (0, 0);
    for seed in seeds.clone() {
        let (lost, counts) = run(seed, true);
        assert!(lost.is_empty(), "seed {seed} lost {lost:?}");
        (games, lines) = (games + counts[0], lines + counts[1]);
    }
    println!("{seeds:?}: {games} games and {lines} lines were called saved");
    assert!(games.min(lines) * 3 > seeds.count());
}

#[test]
fn whatever_was_called_saved_is_in_some_entry() {
    holds_for(0..25);
}

/// `LIBRARY_SEQUENCES` asks for more.
#[test]
#[ignore = "long"]
fn whatever_was_called_saved_is_in_some_entry_in_many_sequences() {
    let count = std::env::var("LIBRARY_SEQUENCES").map_or(200, |it| it.parse().unwrap());
    holds_for(25..25 + count);
}

#[test]
fn without_the_lock_work_is_lost() {
    let seed = (0..200)
        .find(|&seed| !run(seed, false).0.is_empty())
        .unwrap();
    println!("the first loss is at seed {seed}");
    assert!(run(seed, true).0.is_empty());
}
