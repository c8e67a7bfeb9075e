//! Writes what the user does as a script.
//!
//! Every frame's controls go to a *shadow*, the script's own machine, and are written down as they
//! are. If the user's machine goes another way, something was done that a script cannot do.
//!
//! A game has better words, and its steps have their own timing. So each turn leaves a *mark*. When
//! the user moves, that step is done from the mark, in the place of all that came since, and the
//! user's machine is put where the step has brought the script's.

mod shadow;
mod steps;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use astrocade::Controls;
use machine::{Choice, Machine, Media, Setup, Snapshot, Tape};

use shadow::{Point, Shadow, Trace, is_alike};
use steps::{End, Step, Steps, keys};

/// Frames between two writings of the script, unless a game gives cause sooner.
const WRITE_EVERY: u32 = 1800;

/// Where a recorded script goes.
pub trait ScriptFile {
    /// What the script is to call a file, if it can name that.
    fn name_of(&self, file: &Path) -> Option<String>;

    /// Keeps these steps in the place of the last.
    fn write(&mut self, steps: &str) -> std::io::Result<()>;
}

/// A companion that has a script's words for its game.
pub trait Scripted: Clone {
    /// What follows the game on the script's machine.
    type Watcher: Clone + Default;

    /// Takes in a frame, as it is done while a script runs.
    fn watch(watcher: &mut Self::Watcher, machine: &Machine);

    /// Whether a machine's screen asks how a game is to begin.
    fn shows_question(machine: &Machine) -> bool;

    /// What its game is doing.
    fn stage(&self) -> Stage;

    /// Whether its game is at the watcher's position, or making a move from there.
    fn is_at(&self, watcher: &Self::Watcher) -> bool;

    /// Does by script what has brought its game to this stage: the move, or the answer to the
    /// question, if it is given the user's machine on which that was `answered`. Otherwise it takes
    /// the game up. An error is the program's fault.
    fn retrace(
        &self,
        machine: &Machine,
        watcher: &Self::Watcher,
        answered: Option<&Machine>,
    ) -> Result<Passage<Self::Watcher>, String>;

    /// Goes on from the watcher of the machine that has been put in the place of its own.
    fn adopt(&mut self, watcher: &Self::Watcher);
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stage {
    #[default]
    Other,
    Question,
    /// It waits for a person's move.
    Turn,
    /// It shows what it makes of one.
    Move,
}

/// Steps of a game, and where they lead.
pub struct Passage<W> {
    pub lines: String,
    /// What to expect if the script ends here.
    pub closing: String,
    pub machine: Machine,
    pub watcher: W,
    /// Sets the controls of the first machine for each frame, for as long as they are worked.
    pub steer: Box<dyn Fn(&mut Machine) -> bool>,
}

struct Mark<C: Scripted> {
    point: Rc<Point<C>>,
    closing: String,
}

/// What is known of the game at one moment.
#[derive(Clone)]
struct Game<C: Scripted> {
    stage: Stage,
    /// Where the question was asked last, and whether that has yet to be answered.
    question: Option<(Rc<Point<C>>, bool)>,
    marks: Vec<Rc<Mark<C>>>,
    /// The mark at which the script ends, while nothing else has been done that matters.
    current: Option<Rc<Mark<C>>>,
}

impl<C: Scripted> Default for Game<C> {
    fn default() -> Self {
        Self {
            stage: Stage::Other,
            question: None,
            marks: Vec::new(),
            current: None,
        }
    }
}

/// A moment of a scribe, to be rewound to.
pub struct Place<C: Scripted> {
    shadow: Option<(Snapshot, Trace<C>)>,
    game: Game<C>,
    last_good: End,
}

pub struct Scribe<C: Scripted> {
    file: Box<dyn ScriptFile>,
    /// What a script's `open` builds its machine from.
    setup: Setup,
    /// The file that was read last, the titles of what is in it, and which of that was chosen.
    opened: Option<(PathBuf, Vec<String>)>,
    chosen: Option<(String, Media)>,
    steps: Steps,
    /// None, once the user's machine has gone another way.
    shadow: Option<Shadow<C>>,
    game: Game<C>,
    last_good: End,
    /// Where the user's console was after the last frame.
    cycles: u64,
    frames_unwritten: u32,
    /// What the user has yet to be told.
    pub warnings: Vec<String>,
}

impl<C: Scripted> Scribe<C> {
    /// The script begins with what a setup starts by itself, unless a file is [noted](Self::note_file).
    pub fn new(file: Box<dyn ScriptFile>, setup: Setup) -> Self {
        let start = |machine| Shadow::at(Self::start(machine, End::default()));
        Self {
            file,
            shadow: setup.start(None).ok().map(start),
            setup,
            opened: None,
            chosen: None,
            steps: Steps::default(),
            game: Game::default(),
            last_good: End::default(),
            cycles: u64::MAX,
            frames_unwritten: 0,
            warnings: Vec::new(),
        }
    }

    fn start(machine: Machine, end: End) -> Rc<Point<C>> {
        Rc::new(Point {
            machine,
            watcher: C::Watcher::default(),
            end,
        })
    }

    pub fn note_file(&mut self, path: Option<&Path>, choices: &[Choice]) {
        let titles = choices.iter().map(|it| it.title.clone()).collect();
        self.opened = path.map(|path| (path.to_owned(), titles));
    }

    /// One of the things in that file may be about to be started, or put into the deck.
    pub fn note_choice(&mut self, choice: &Choice, media: &Media) {
        self.chosen = self.opened.as_ref().and_then(|(path, titles)| {
            let name = self.file.name_of(path)?;
            let words = match titles.iter().position(|title| *title == choice.title)? {
                0 => name,
                index => format!("{name} {}", index + 1),
            };
            Some((words, media.clone()))
        });
    }

    /// Finds what has been done to the user's machine since its last frame.
    pub fn catch_up(&mut self, machine: &mut Machine, companion: &mut C) {
        // Before its first frame, one machine is told from another only by what is in it.
        let is_same =
            |it: &Shadow<C>| self.cycles > 0 || it.machine.identity() == machine.identity();
        if machine.console().cycles() == self.cycles && self.shadow.as_ref().is_none_or(is_same) {
            self.follow_buttons(machine);
        } else if !self.follow_opening(machine) && !self.follow_jump(machine, companion) {
            self.game
                .marks
                .retain(|mark| mark.point.machine.identity() == machine.identity());
            self.lose("What is running now cannot be reached by a script");
        }
        self.cycles = machine.console().cycles();
    }

    /// RESET and the deck.
    fn follow_buttons(&mut self, users: &Machine) {
        let Some(shadow) = &mut self.shadow else {
            return;
        };
        let steps = &mut self.steps;
        let tape = |machine: &Machine| machine.deck().tape().map(Tape::identity);
        if !is_alike(&shadow.machine, users) {
            shadow.write("reset\n".to_owned(), steps);
            shadow.machine.reset();
            (shadow.trace.watcher, self.game) = Default::default();
        }
        if tape(users) != tape(&shadow.machine)
            && let Some((words, Media::Tape(chosen))) = &self.chosen
        {
            shadow.write(format!("tape insert {words}\n"), steps);
            shadow.machine.insert_tape(chosen.clone());
            self.game.current = None;
        }
        let is_rewound = |machine: &Machine| machine.deck().seconds() <= 0.0;
        if is_rewound(users) && !is_rewound(&shadow.machine) {
            shadow.write("tape rewind\n".to_owned(), steps);
            shadow.machine.rewind_tape();
        }
        match (
            users.deck().is_playing(),
            shadow.machine.deck().is_playing(),
        ) {
            (true, false) => {
                shadow.write("tape play\n".to_owned(), steps);
                shadow.machine.play_tape();
            }
            (false, true) => {
                shadow.write("tape stop\n".to_owned(), steps);
                shadow.machine.stop_tape();
            }
            _ => {}
        }
    }

    /// Whether the user's machine is what the chosen file starts, or our game. That is then
    /// written down.
    fn follow_opening(&mut self, users: &Machine) -> bool {
        let chosen = self.chosen.clone();
        let chosen = chosen.map(|(words, media)| (format!("open {words}\n"), Some(media)));
        let is_first = self.cycles == u64::MAX;
        let ours = if is_first {
            String::new()
        } else {
            steps::opening_our_game()
        };
        let mut starts = chosen.into_iter().chain([(ours, None)]);
        starts.any(|(lines, media)| self.follow_start(lines, media, users))
    }

    fn follow_start(&mut self, lines: String, media: Option<Media>, users: &Machine) -> bool {
        let same_parts =
            |it: &Machine| (it.identity(), it.firmware()) == (users.identity(), users.firmware());
        let Some(machine) = self.setup.start(media).ok().filter(same_parts) else {
            return false;
        };
        let end = self.end();
        let end = self.steps.add(end, Step::Lines(lines));
        let mut shadow = Shadow::at(Self::start(machine, end));
        let is_alike = shadow.reaches(users, &mut self.steps);
        if is_alike {
            (self.shadow, self.game) = (Some(shadow), Game::default());
        }
        is_alike
    }

    /// Whether the user has gone to a turn of this game, or back to its question.
    fn follow_jump(&mut self, machine: &mut Machine, companion: &mut C) -> bool {
        let is_same = |point: &Point<C>| {
            let own = &point.machine;
            (own.identity(), own.firmware()) == (machine.identity(), machine.firmware())
        };
        if let Some(mark) = self.mark_of(companion).filter(|it| is_same(&it.point)) {
            if companion.stage() == Stage::Move {
                self.retrace(&mark.point, false, machine, companion);
            } else {
                self.go_to(mark.point.clone(), machine, companion);
                self.game.current = Some(mark);
            }
            return true;
        }
        let question = self.game.question.clone().map(|question| question.0);
        let question = question.filter(|it| is_same(it) && C::shows_question(machine));
        let Some(question) = question else {
            return false;
        };
        let end = self.end();
        let end = self.steps.repeat(end, question.end);
        self.game = Game::default();
        let point = Point::clone(&question);
        self.go_to(Rc::new(Point { end, ..point }), machine, companion);
        true
    }

    /// Call after each frame, with the controls as they were in it, and whether it had a crash.
    pub fn observe(
        &mut self,
        controls: Controls,
        has_crashed: bool,
        machine: &mut Machine,
        companion: &mut C,
    ) {
        self.follow_frame(controls, has_crashed, machine);
        let stage = companion.stage();
        if std::mem::replace(&mut self.game.stage, stage) != stage {
            self.follow_stage(machine, companion);
        }
        self.cycles = machine.console().cycles();
        self.frames_unwritten += 1;
        if self.frames_unwritten >= WRITE_EVERY && !machine.is_loading() {
            self.write();
        }
    }

    fn follow_frame(&mut self, controls: Controls, has_crashed: bool, users: &Machine) {
        if let Some(shadow) = &mut self.shadow {
            shadow.frame(controls, &mut self.steps);
            let mark = self.game.current.as_ref();
            if !is_alike(&shadow.machine, users) && mark.is_some() {
                self.shadow = None;
            } else if !is_alike(&shadow.machine, users) {
                self.lose("That cannot be done by a script");
            } else if has_crashed {
                shadow.write("expect-crash\n".to_owned(), &mut self.steps);
            } else if let Some(mark) = mark.filter(|it| is_alike(&it.point.machine, users)) {
                *shadow = Shadow::at(mark.point.clone());
            }
        }
        if keys(&controls).next().is_some() {
            self.leave_mark();
        }
    }

    fn follow_stage(&mut self, machine: &mut Machine, companion: &mut C) {
        let frames = |machine: &Machine| machine.console().frames();
        let mark = self.mark_of(companion);
        let current = self.game.current.as_ref();
        let is_written = current.is_some_and(|it| frames(&it.point.machine) > frames(machine));
        match (companion.stage(), mark) {
            (Stage::Question, _) => {
                self.leave_mark();
                self.game.marks.clear();
                let point = |shadow: &mut Shadow<C>| (shadow.before_waiting(&mut self.steps), true);
                self.game.question = self.shadow.as_mut().map(point);
            }
            (Stage::Move, Some(mark)) if !is_written => {
                self.retrace(&mark.point, false, machine, companion);
            }
            (Stage::Turn, None) => {
                self.leave_mark();
                let open = self.game.question.as_mut().filter(|question| question.1);
                if let Some((point, is_open)) = open {
                    *is_open = false;
                    let point = point.clone();
                    self.retrace(&point, true, machine, companion);
                } else if let Some(shadow) = &mut self.shadow {
                    let point = shadow.now(&mut self.steps);
                    self.retrace(&point, false, machine, companion);
                }
            }
            _ => {}
        }
    }

    fn mark_of(&self, companion: &C) -> Option<Rc<Mark<C>>> {
        let mut marks = self.game.marks.iter();
        marks
            .rfind(|it| companion.is_at(&it.point.watcher))
            .cloned()
    }

    /// Does from a point what the user has just done, and has their machine go on from that.
    fn retrace(
        &mut self,
        from: &Rc<Point<C>>,
        is_answer: bool,
        users: &mut Machine,
        companion: &mut C,
    ) {
        let answered = is_answer.then_some(&*users);
        let passage = match companion.retrace(&from.machine, &from.watcher, answered) {
            Ok(passage) => passage,
            Err(fault) => {
                self.lose(&format!("A script would fail here ({fault})"));
                self.last_good = from.end;
                return;
            }
        };
        let point = Rc::new(Point {
            machine: passage.machine,
            watcher: passage.watcher,
            end: self.steps.add(from.end, Step::Lines(passage.lines)),
        });
        if companion.stage() == Stage::Move {
            // The user is still to see the move drawn, and the reply.
            let mut shadow = Shadow::<C>::at(from.clone());
            while (passage.steer)(&mut shadow.machine) {
                let controls = *shadow.machine.console().controls();
                shadow.frame(controls, &mut self.steps);
            }
            let pulled = shadow.now(&mut self.steps);
            self.go_to(pulled, users, companion);
        } else {
            self.go_to(point.clone(), users, companion);
        }
        let closing = passage.closing;
        let mark = Rc::new(Mark { point, closing });
        self.game.marks.push(mark.clone());
        self.game.current = Some(mark);
        self.write();
    }

    fn go_to(&mut self, point: Rc<Point<C>>, users: &mut Machine, companion: &mut C) {
        users.restore_console(&point.machine.snapshot());
        companion.adopt(&point.watcher);
        self.game.stage = companion.stage();
        self.shadow = Some(Shadow::at(point));
    }

    /// Something has been done that the game's words do not cover.
    fn leave_mark(&mut self) {
        if self.shadow.is_none() {
            self.lose("That cannot be done by a script");
        }
        self.game.current = None;
    }

    /// Ends the script where it is, until the user goes back or opens a file.
    fn lose(&mut self, why: &str) {
        if self.shadow.is_some() || self.game.current.is_some() {
            self.last_good = self.end();
            (self.shadow, self.game.current) = (None, None);
            self.warnings.push(format!(
                "Not recorded. {why}, so the script stops before it. Rewind or open a file to go on"
            ));
        }
    }

    fn end(&mut self) -> End {
        match (&self.game.current, &mut self.shadow) {
            (Some(mark), _) => mark.point.end,
            (None, Some(shadow)) => shadow.flush(&mut self.steps),
            (None, None) => self.last_good,
        }
    }

    /// Has the script kept as it is now.
    pub fn write(&mut self) {
        let ending = |end, lines: &str| self.steps.text(end, &Step::Lines(lines.to_owned()));
        let text = match (&self.game.current, &self.shadow) {
            (Some(mark), _) => ending(mark.point.end, &mark.closing),
            (None, Some(shadow)) => shadow.text(&self.steps),
            (None, None) => ending(self.last_good, "# What came next could not be recorded.\n"),
        };
        self.frames_unwritten = 0;
        if let Err(error) = self.file.write(&text) {
            self.warnings
                .push(format!("The script was not saved: {error}"));
        }
    }

    pub fn place(&self) -> Place<C> {
        let shadow = self.shadow.as_ref();
        Place {
            shadow: shadow.map(|it| (it.machine.snapshot(), it.trace.clone())),
            game: self.game.clone(),
            last_good: self.last_good,
        }
    }

    /// The user's machine has been rewound to the same moment.
    pub fn rewind(&mut self, place: Place<C>, users: &Machine) {
        self.shadow = place.shadow.map(|(snapshot, trace)| {
            let mut machine = users.clone();
            machine.console_mut().set_sample_rate(None);
            machine.restore(&snapshot);
            Shadow { machine, trace }
        });
        (self.game, self.last_good) = (place.game, place.last_good);
        self.cycles = users.console().cycles();
    }
}
