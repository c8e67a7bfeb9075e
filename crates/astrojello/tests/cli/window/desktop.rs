//! The real binary in a window, on an X server of its own.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::Home;

/// Far longer than anything takes, even on a machine that is overloaded.
const PATIENCE: Duration = Duration::from_mins(3);

/// Waits for something to be so.
#[track_caller]
pub fn until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// The binary that was built for the tests, unless `ASTROJELLO` holds the whole path of another.
fn binary() -> String {
    std::env::var("ASTROJELLO").unwrap_or_else(|_| env!("CARGO_BIN_EXE_astrojello").to_owned())
}

/// A process that ends with the test.
pub struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop<'a> {
    home: &'a Home,
    display: String,
    window: String,
    game: Process,
    server: Process,
}

impl<'a> Desktop<'a> {
    /// Starts the binary, with what `prepare` adds to its command, and gives its window the focus.
    pub fn open(home: &'a Home, prepare: impl FnOnce(&mut Command)) -> Self {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -nolisten tcp -noreset -screen 0 900x640x24".split(' '));
        let mut server = Process(
            server
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let mut lines = BufReader::new(server.0.stdout.as_mut().unwrap()).lines();
        let display = format!(":{}", lines.next().unwrap().unwrap());

        let mut game = home.command(&binary());
        game.arg("--stats").env("DISPLAY", &display);
        game.env("XDG_RUNTIME_DIR", home.path(""));
        prepare(game.stderr(File::create(home.path("log")).unwrap()));
        let mut desktop = Self {
            home,
            display,
            window: String::new(),
            game: Process(game.spawn().unwrap()),
            server,
        };
        until("the window", || {
            assert!(desktop.game.0.try_wait().unwrap().is_none(), "it ended");
            desktop.window = desktop.xdotool("search --onlyvisible --name astrojello");
            !desktop.window.is_empty()
        });
        desktop.xdotool("windowfocus --sync %");
        desktop
    }

    /// A command on this display, in which `%` is the window.
    fn command(&self, line: &str) -> Command {
        let line = line.replace('%', &self.window);
        let mut words = line.split_whitespace();
        let mut command = self.home.command(words.next().unwrap());
        command.args(words).env("DISPLAY", &self.display);
        command
    }

    pub fn start(&self, line: &str) -> Process {
        Process(self.command(line).stderr(Stdio::null()).spawn().unwrap())
    }

    pub fn run(&self, line: &str) -> Vec<u8> {
        self.command(line).output().unwrap().stdout
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = self.run(&format!("xdotool {arguments}"));
        String::from_utf8_lossy(&output).trim().to_owned()
    }

    pub fn title(&self) -> String {
        self.xdotool("getwindowname %")
    }

    /// Waits for the title to say this.
    #[track_caller]
    pub fn see(&self, words: &str) {
        until(words, || self.title().contains(words));
    }

    /// Waits until the binary has met all that was sent to it, where nothing shows that it has: its
    /// main thread must have slept and woken more often than a frame makes it.
    pub fn catch_up(&self) {
        let wakings = || -> u64 {
            let path = format!("/proc/{}/status", self.game.0.id());
            let status = std::fs::read_to_string(path).unwrap();
            let count = status
                .lines()
                .find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
            count.unwrap().trim().parse().unwrap()
        };
        let before = wakings();
        until("some frames", || wakings() > before + 30);
    }

    /// Whether a tenth of the window has the green of our game, give or take the television's look.
    pub fn shows_the_board(&self) -> bool {
        let rgb = self.picture();
        let green = astrocade::rgb(168);
        let is_green = |pixel: &&[u8]| pixel.iter().zip(green).all(|(a, b)| a.abs_diff(b) < 32);
        10 * rgb.chunks(3).filter(is_green).count() > rgb.len() / 3
    }

    /// How many of the window's pixels have a colour of the player's.
    pub fn pixels_of(&self, colour: u32) -> usize {
        let has_it = |pixel: &&[u8]| **pixel == colour.to_be_bytes()[1..];
        self.picture().chunks(3).filter(has_it).count()
    }

    fn picture(&self) -> Vec<u8> {
        self.run("import -silent -window % -depth 8 rgb:-")
    }

    /// The middle of a square, counted from 0, by the long white lines of the board.
    pub fn square(&self, column: usize, row: usize) -> Option<(usize, usize)> {
        let geometry = self.xdotool("getwindowgeometry --shell %");
        let width = geometry
            .lines()
            .find_map(|line| line.strip_prefix("WIDTH="));
        let width: usize = width?.parse().ok()?;
        let is_white = |pixel: &[u8]| pixel.iter().all(|&level| level > 128);
        let white: Vec<bool> = self.picture().chunks(3).map(is_white).collect();
        let height = white.len() / width;
        let rows = white.chunks(width).map(<[bool]>::to_vec);
        let columns = (0..width).map(|x| white[x..].iter().step_by(width).copied().collect());
        let middle = |index: usize, lines: Vec<Vec<bool>>| {
            let is_long = |line: &Vec<bool>| line.split(|is| !is).any(|run| run.len() > height / 4);
            let (first, last) = (
                lines.iter().position(is_long)?,
                lines.iter().rposition(is_long)?,
            );
            Some(first + (last - first) * (2 * index + 1) / 16)
        };
        middle(column, columns.collect()).zip(middle(row, rows.collect()))
    }

    /// Saves states until the console's screen shows this in one.
    #[track_caller]
    pub fn read(&self, words: &str) {
        until(words, || {
            self.xdotool("key F6");
            self.home.newest_entry().contains(words)
        });
    }

    /// Asks the binary to end, as a system that shuts down does.
    pub fn terminate(mut self) {
        self.home.shell(&format!("kill -TERM {}", self.game.0.id()));
        until("the end", || self.game.0.try_wait().unwrap().is_some());
    }

    /// Kills the X server, and waits for the binary to end.
    pub fn lose_display(mut self) {
        self.server.0.kill().unwrap();
        until("the end", || self.game.0.try_wait().unwrap().is_some());
    }

    pub fn log(&self) -> String {
        String::from_utf8(self.home.read("log")).unwrap()
    }

    /// Chooses Quit, the menu's last row, and gives what the binary has said.
    pub fn quit(self) -> String {
        self.xdotool("key Escape Up Return");
        self.end()
    }

    /// Waits for the binary to end well, and gives what it has said.
    pub fn end(mut self) -> String {
        until("the end", || self.game.0.try_wait().unwrap().is_some());
        assert!(self.game.0.wait().unwrap().success());
        let log = self.log();
        assert!(log.lines().all(|line| line.starts_with("astrojello: ")));
        log
    }
}

impl Drop for Desktop<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The title is {:?}, after:\n{}", self.title(), self.log());
        }
    }
}
