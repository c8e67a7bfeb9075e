//! What can be seen in each frame: the board's pixels, the margins, the cursor and the sockets.

use astrocade::Switches;
use machine::Machine;
use othello::{Square, Squares};
use serde::{Deserialize, Serialize};

use crate::bitmap::{Area, Bitmap};
use crate::blink::Blink;
use crate::grid::{Grid, Pixels, Spot};
use crate::margins::Margins;

/// What O-Jello asks first.
pub(crate) const QUESTION: &str = "HOW MANY PLAYERS";
/// While there is no board, one frame in this many is searched for it.
const SEARCH_EVERY: u64 = 8;
/// Bounds on the frames that the cursor takes to flash once.
const PERIODS: (u32, u32) = (4, 240);
/// What is allowed for until it has been seen to.
const UNSEEN_PERIOD: u32 = 60;
/// A loop reads the two axes and the trigger.
const FEWEST_READS: u64 = 3;

/// Whether the screen asks for the number of players, as O-Jello does or as the system ROM does for
/// a cartridge.
pub fn asks_for_players(machine: &Machine) -> bool {
    machine.shows(QUESTION) || machine.shows("OF PLAYERS")
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Eye {
    pub bitmap: Bitmap,
    pub grid: Option<Grid>,
    pub margins: Margins,
    pub blink: Option<Blink>,
    /// The longest that a flash of the cursor has taken, in frames.
    period: Option<u32>,
    /// The most reads of the sockets in one flash, which is one turn of the program's loop.
    reads_in_loop: u64,
    pub frame: u64,
    /// The squares that changed in this frame.
    pub changed: Squares,
    /// What the program found in sockets 1 and 2, if it read them in this frame.
    pub read: [Option<Switches>; 2],
    /// The last frames in which a socket was read, and in which the ink changed.
    pub last_read: u64,
    pub last_change: u64,
    pub shows_question: bool,
    pub shows_game_over: bool,
    /// In two dimensions, as serde knows no longer array than 32.
    spots: [[Pixels; 10]; Spot::COUNT / 10],
    reads: [u64; 2],
}

impl Default for Eye {
    fn default() -> Self {
        Self {
            bitmap: Bitmap::default(),
            grid: None,
            margins: Margins::default(),
            blink: None,
            period: None,
            reads_in_loop: FEWEST_READS,
            frame: 0,
            changed: Squares::NONE,
            read: [None; 2],
            last_read: 0,
            last_change: 0,
            shows_question: false,
            shows_game_over: false,
            spots: Default::default(),
            reads: [0; 2],
        }
    }
}

impl Eye {
    pub fn observe(&mut self, machine: &Machine) {
        let (before, console) = (self.frame, machine.console());
        self.frame = console.frames();
        self.changed = Squares::NONE;
        if self.grid.is_some() || self.frame.is_multiple_of(SEARCH_EVERY) {
            let is_following = self.grid.is_some() && self.frame == before + 1;
            let rows = if is_following {
                console.rows_redrawn()
            } else {
                !0
            };
            let changed = self.bitmap.update(console.picture(), rows);
            if let Some(changed) = changed {
                self.last_change = self.frame;
                match self.grid {
                    Some(grid) => self.look_at(grid, &changed, machine),
                    None => self.search(machine),
                }
            }
        }
        self.watch_sockets(machine);
    }

    pub fn pixels(&self, square: Square) -> Pixels {
        self.spots.as_flattened()[Spot::from(square).index()]
    }

    /// The cursor, if it is known to be at rest.
    pub fn steady_cursor(&self) -> Option<&Blink> {
        self.blink.as_ref().filter(|blink| blink.is_steady)
    }

    /// How often sockets 1 and 2 have been read.
    pub fn total_reads(&self) -> u64 {
        self.reads.iter().sum()
    }

    /// How many whole turns of the cursor's loop the reads since an earlier total would fill.
    pub fn loops_since(&self, total_reads: u64) -> u64 {
        (self.total_reads() - total_reads) / self.reads_in_loop
    }

    /// How many frames to wait for the cursor before taking it to be out of sight.
    pub fn patience(&self) -> u32 {
        4 * self.period.unwrap_or(UNSEEN_PERIOD) + 30
    }

    fn search(&mut self, machine: &Machine) {
        self.grid = Grid::find(&self.bitmap, |grid| self.shows_end(grid, machine));
        self.shows_question = self.grid.is_none() && asks_for_players(machine);
        if let Some(grid) = self.grid {
            self.look_at(grid, &Area::SCREEN, machine);
            self.blink = None;
        }
    }

    fn look_at(&mut self, grid: Grid, area: &Area, machine: &Machine) {
        self.margins
            .update(&self.bitmap, grid, area, machine.font());
        let mut changes = Vec::new();
        for spot in Spot::all().filter(|&spot| grid.area(spot).overlaps(area)) {
            let now = grid.pixels(&self.bitmap, spot);
            let before = std::mem::replace(&mut self.spots.as_flattened_mut()[spot.index()], now);
            if now != before {
                changes.push((spot, before, now));
            }
        }
        self.changed = changes
            .iter()
            .filter_map(|change| change.0.square())
            .collect();
        self.follow_cursor(changes);
        // Any lettering over the middle of the board breaks a line there.
        if !self.shows_game_over && !self.changed.is_empty() && !grid.has_middle(&self.bitmap) {
            self.shows_game_over = self.shows_end(grid, machine);
        }
    }

    fn shows_end(&self, grid: Grid, machine: &Machine) -> bool {
        let word = (self.bitmap).find_word("OVER", &grid.board_area(), machine.font());
        word.is_some()
    }

    fn follow_cursor(&mut self, mut changes: Vec<(Spot, Pixels, Pixels)>) {
        let current = self.blink.as_ref().map(|blink| blink.spot);
        let reads = self.total_reads();
        if changes.len() > 1 {
            // The cursor can leave one spot and reach the next within a frame.
            changes.retain(|change| Some(change.0) != current);
        }
        match (&changes[..], &mut self.blink) {
            ([], _) => {}
            (&[(spot, _, now)], Some(blink)) if spot == blink.spot => {
                let was_steady = blink.is_steady;
                blink.change_to(now);
                if blink.is_steady && !was_steady {
                    let period = ((self.frame - blink.began) as u32).clamp(PERIODS.0, PERIODS.1);
                    self.period = self.period.max(Some(period));
                    self.reads_in_loop = self.reads_in_loop.max(reads - blink.reads_before);
                }
            }
            (&[(spot, before, now)], blink) => {
                *blink = Some(Blink::new(spot, before, now, self.frame, reads));
            }
            (_, blink) => *blink = None,
        }
    }

    fn watch_sockets(&mut self, machine: &Machine) {
        let console = machine.console();
        for socket in 0..2 {
            let reads = console.hand_reads(socket);
            let was_read = std::mem::replace(&mut self.reads[socket], reads) != reads;
            let switches = console.controls().hands[socket].switches;
            self.read[socket] = was_read.then_some(switches);
            if was_read {
                self.last_read = self.frame;
                self.blink.take_if(|_| !switches.is_empty());
                if let Some(blink) = &mut self.blink {
                    blink.sockets[socket] = true;
                }
            }
        }
    }
}
