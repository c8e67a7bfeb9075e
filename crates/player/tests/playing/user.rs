//! Someone at the player, who knows only what it shows, says and stores.

use std::time::Duration;

use machine::{Machine, Media, Opening, SaveState, Setup};
use othello::{Game, Move, Rules};
use player::{
    Begin, Button, Command, Event, Folder, Key, Motion, PadEvent, Player, Pointer, Request,
    Settings, Start,
};

use super::host::{Home, finish};

pub struct User {
    pub player: Player,
    pub home: Home,
    /// Everything heard so far.
    pub heard: Vec<i16>,
    pub size: (u32, u32),
    pub pointer: Pointer,
}

fn program_of(machine: &Machine) -> Option<String> {
    let listing = basic::write_listing(&machine.list_program().finish().ok()?.lines);
    Some(listing.split_inclusive('\n').map(str::trim_start).collect())
}

impl Drop for User {
    fn drop(&mut self) {
        self.home.kill();
    }
}

impl Home {
    /// The states that can be read, the last written first.
    pub fn states(&self) -> Vec<SaveState> {
        let mut names = self.names(Folder::States);
        names.retain(|name| name != ".torn");
        names
            .iter()
            .flat_map(|name| SaveState::from_bytes(name, &self.get(Folder::States, name)))
            .collect()
    }

    /// What a state's BASIC holds, when it has typed what it was typing.
    pub fn program_in(state: &SaveState) -> Option<String> {
        let mut machine = Setup::default()
            .start(Some(Media::State(state.clone().into())))
            .ok()?;
        while machine.may_run_ahead() {
            machine.step();
        }
        program_of(&machine)
    }

    pub fn programs(&self) -> Vec<String> {
        self.states().iter().filter_map(Self::program_in).collect()
    }
}

impl User {
    /// Starts another window on a file, or with none as it starts by itself.
    pub fn start(home: &Home, file: Option<&[u8]>, is_authentic: bool) -> Self {
        let open = |file: &[u8]| {
            let items = tape::open_bytes("file", file.to_vec()).unwrap();
            let choices = Opening::new(items, basic::Dialect::Bally).finish(&mut |_| ());
            Begin::File(choices.unwrap(), None)
        };
        Self::begin(home, file.map(open).unwrap_or_default(), is_authentic)
    }

    pub fn begin(home: &Home, begin: Begin, is_authentic: bool) -> Self {
        let home = home.another_window();
        let settings = finish(Settings::open(&home)).unwrap();
        let start = Start {
            settings,
            begin,
            is_authentic,
            ..Start::default()
        };
        Self {
            player: finish(Player::new(Box::new(home.clone()), &home, start)).unwrap(),
            home,
            heard: Vec::new(),
            size: (640, 480),
            pointer: Pointer::Mouse,
        }
    }

    /// Kills the window, and starts another.
    pub fn again(self) -> Self {
        self.home.kill();
        Self::start(&self.home, None, false)
    }

    pub fn close(&mut self) {
        self.player.close();
        self.home.work_storage(usize::MAX);
    }

    /// What the host has been asked, but for what to remember.
    pub fn requests(&mut self) -> Vec<Request> {
        let mut requests = self.player.take_requests();
        requests.retain(|it| !matches!(it, Request::Remember { .. }));
        requests
    }

    /// The entry that the host has been asked to remember since the last call.
    pub fn remembered(&mut self) -> Option<String> {
        self.player
            .take_requests()
            .into_iter()
            .rev()
            .find_map(|request| match request {
                Request::Remember { file, .. } => Some(file),
                _ => None,
            })
    }

    /// The library's rows for its entries.
    pub fn library(&mut self) -> Vec<String> {
        self.choose(&["Library"]);
        let menu = self.menu();
        self.taps(&[Button::Start]);
        let is_entry = |row: &&str| {
            !row.starts_with("Save state") && !["Recently deleted", "Your record"].contains(row)
        };
        menu.lines()
            .skip(2)
            .filter(is_entry)
            .map(str::to_owned)
            .collect()
    }

    /// The program in memory.
    pub fn program(&self) -> String {
        program_of(self.player.machine()).unwrap()
    }

    /// Starts a file at once, as a link does.
    pub fn run_file(&mut self, name: &str, bytes: impl AsRef<[u8]>) {
        let items = tape::open_bytes(name, bytes.as_ref().to_vec()).unwrap();
        self.player.handle(Event::Run(items));
        self.home.work(u32::MAX);
        self.wait(60);
    }

    pub fn running(file: impl AsRef<[u8]>) -> Self {
        let mut user = Self::start(&Home::default(), Some(file.as_ref()), false);
        user.wait(60);
        user
    }

    pub fn at_the_prompt() -> Self {
        Self::running("10 CLEAR")
    }

    /// With a pad, at White's first turn against the computer.
    pub fn in_a_game() -> Self {
        let mut user = Self::start(&Home::default(), None, false);
        user.plug_pad();
        user.answer_one_player();
        user
    }

    pub fn plug_pad(&mut self) {
        self.player
            .handle(Event::Pad(0, PadEvent::Connected("Pad".to_owned())));
    }

    pub fn answer_one_player(&mut self) {
        self.until_title("how many players");
        self.wait(1);
        assert!(self.menu() == "Keypad\nSelected: 1" && !self.is_told("Recording"));
        self.taps(&[Button::South, Button::South]);
        self.until_title("your move, 2-2");
    }

    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            // The clock stands still, so no test depends on how fast it runs.
            self.heard.extend(self.player.tick(Duration::from_secs(1)));
            self.home.work(20);
            self.home.work_storage(usize::MAX);
        }
    }

    /// Waits for something, and says how many ticks it took.
    #[track_caller]
    pub fn until(&mut self, most_ticks: u32, is_so: impl Fn(&Self) -> bool) -> u32 {
        for ticks in 0..most_ticks {
            if is_so(self) {
                return ticks;
            }
            self.wait(1);
        }
        let player = &self.player;
        panic!(
            "waited in vain: {}\n{:?}\n{}",
            player.title(),
            player.narration(),
            player.machine().text()
        );
    }

    #[track_caller]
    pub fn until_title(&mut self, phrase: &str) {
        self.until(1800, |user| user.player.title().contains(phrase));
    }

    #[track_caller]
    pub fn until_shown(&mut self, phrase: &str) {
        self.until(600, |user| user.shows(phrase));
    }

    #[track_caller]
    pub fn until_told(&mut self, phrase: &str) {
        self.until(1800, |user| user.is_told(phrase));
    }

    /// Waits for a person's next turn, or the end, after so many moves.
    #[track_caller]
    pub fn until_past(&mut self, moves: usize) {
        self.until(1800, |user| {
            user.moves().len() > moves && user.player.title().contains(" · ")
        });
    }

    pub fn shows(&self, phrase: &str) -> bool {
        let words: Vec<_> = self
            .player
            .machine()
            .text()
            .split_whitespace()
            .map(str::to_owned)
            .collect();
        words.join(" ").contains(phrase)
    }

    pub fn is_told(&self, phrase: &str) -> bool {
        self.player.narration().status.contains(phrase)
    }

    pub fn logged(&self, phrase: &str) -> usize {
        let log = &self.home.0.borrow().log;
        log.iter().filter(|line| line.contains(phrase)).count()
    }

    /// The list beside the board.
    pub fn moves(&self) -> Vec<Move> {
        let parse = |word: &str| word.parse().map_or(Move::Pass, Move::Place);
        self.player
            .narration()
            .moves
            .split_whitespace()
            .map(parse)
            .collect()
    }

    pub fn game(&self) -> Game {
        let mut game = Game::new(Rules::OJello);
        self.moves()
            .into_iter()
            .for_each(|choice| game.play(choice).unwrap());
        game
    }

    pub fn frames(&self) -> u64 {
        self.player.machine().console().frames()
    }

    pub fn command(&mut self, command: Command) {
        self.player.handle(Event::Command(command));
        self.home.work_storage(usize::MAX);
    }

    pub fn drop_file(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.player
            .handle(Event::Dropped(self.home.add_file(path, bytes)));
        self.home.work(u32::MAX);
        self.wait(1);
    }

    pub fn button(&mut self, button: Button, is_down: bool) {
        self.player
            .handle(Event::Pad(0, PadEvent::Button(button, is_down)));
    }

    pub fn taps(&mut self, buttons: &[Button]) {
        for &button in buttons {
            self.button(button, true);
            self.wait(4);
            self.button(button, false);
            self.wait(4);
        }
    }

    /// Taps the cursor from e4 to a square, without waiting for it.
    pub fn steer_to(&mut self, square: othello::Square) {
        for (steps, back, on) in [
            (square.column() - 4, Button::DPadLeft, Button::DPadRight),
            (square.row() - 3, Button::DPadUp, Button::DPadDown),
        ] {
            self.taps(&vec![
                if steps < 0 { back } else { on };
                steps.unsigned_abs() as usize
            ]);
        }
    }

    /// Makes the first legal move by pad, or passes, and waits for the next turn.
    pub fn play_by_pad(&mut self) {
        let moves = self.moves().len();
        if let Some(square) = self.game().legal_squares().iter().next() {
            self.steer_to(square);
        }
        self.taps(&[Button::South]);
        self.until_past(moves);
    }

    /// The same by pointer.
    pub fn play_by_pointer(&mut self) {
        let moves = self.moves().len();
        let square = self.game().legal_squares().iter().next();
        self.click(&square.map_or("Pass".to_owned(), |square| square.to_string()));
        self.until_past(moves);
    }

    pub fn menu(&self) -> String {
        self.player.narration().menu
    }

    /// Walks the menus by the pad, choosing the rows that start with these labels.
    #[track_caller]
    pub fn choose(&mut self, labels: &[&str]) {
        if self.menu().is_empty() || self.menu().starts_with("Keypad") {
            self.taps(&[Button::Start]);
        }
        for label in labels {
            let is_there = (0..60).any(|_| {
                let is_there = self.menu().contains(&format!("\nSelected: {label}"));
                self.taps(&[if is_there {
                    Button::South
                } else {
                    Button::DPadDown
                }]);
                is_there
            });
            assert!(is_there, "no {label} in {}", self.menu());
        }
    }

    pub fn key_down(&mut self, name: &str, character: Option<char>) {
        let key = Some(Key::named(name).unwrap());
        self.player.handle(Event::KeyDown {
            key,
            character,
            is_repeat: false,
        });
    }

    pub fn key(&mut self, name: &str, character: Option<char>, ticks: u32) {
        self.key_down(name, character);
        self.wait(ticks);
        self.player.handle(Event::KeyUp(Key::named(name).unwrap()));
        self.wait(ticks);
    }

    /// Types on a US keyboard, where many keys have another job too.
    pub fn type_text(&mut self, text: &str, ticks: u32) {
        for character in text.chars() {
            let name = match character {
                ' ' => "Space".to_owned(),
                'a'..='z' => format!("Key{}", character.to_ascii_uppercase()),
                _ => "Numpad0".to_owned(),
            };
            self.key(&name, Some(character), ticks);
        }
        self.wait(120);
    }

    /// The whole frame.
    pub fn look(&mut self) -> Vec<u8> {
        self.player
            .draw(self.size.0, self.size.1, 1.0)
            .rgba
            .to_vec()
    }

    #[track_caller]
    pub fn find(&mut self, label: &str) -> (f32, f32) {
        self.player.draw(self.size.0, self.size.1, 1.0);
        let missing = || {
            panic!(
                "no {label}: {} {:?}",
                self.player.title(),
                self.player.narration()
            )
        };
        self.player.place_of(label).unwrap_or_else(missing)
    }

    pub fn point(&mut self, motion: Motion, at: (f32, f32)) {
        self.player.handle(Event::Pointer(self.pointer, motion, at));
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let at = self.find(label);
        self.point(Motion::Down, at);
        self.point(Motion::Up, at);
        self.wait(2);
    }
}
