//! Where things go in a frame of any shape.

use super::television;
use crate::scene::{Panel, Rect, Scene, Shot};

/// The least size of anything that a finger presses, in a desktop's pixels.
const FINGER: f32 = 44.0;

/// The parts of a frame. One that is not there has no height.
#[derive(Default)]
pub struct Plan {
    /// The size of ordinary text, by which everything else is measured.
    pub em: f32,
    /// The height of a button or a row.
    pub row: f32,
    /// What that may be squeezed to.
    pub least_row: f32,
    pub frame: Rect,
    /// Whether it is so small that a board is better shown close up.
    pub suits_close_up: bool,
    /// All of the television's picture, which in a close-up reaches beyond the frame.
    pub television: Rect,
    /// The part of it that is shown, or else a review's board.
    pub window: Rect,
    /// How a game stands, where that is not the top of its panel.
    pub header: Rect,
    /// Beside the television, or below it in an upright frame.
    pub panel: Rect,
    pub buttons: Rect,
    /// Left of the television, for a thumb. An upright frame has none.
    pub other_side: Option<Rect>,
    /// A message that is too tall for it grows upward.
    pub line: Rect,
    pub strip: Rect,
    /// Above the strip, where that is too narrow for the cassette.
    pub deck: Rect,
}

impl Plan {
    pub fn new((width, height, scale): (u32, u32, f32), scene: &Scene) -> Self {
        let frame = Rect::new((0.0, 0.0), width as f32, height as f32);
        let shorter = frame.width.min(frame.height);
        let em = 8.0 * scale + (frame.width * frame.height).sqrt() / 70.0;
        let em = em.min(shorter / 22.0).max(1.0);
        let is_upright = frame.height > frame.width;
        let is_small = is_upright || frame.height < 26.0 * em;
        let (row, least_row) = if scene.is_touched || is_small {
            let finger = (FINGER * scale).min(shorter / 7.0).ceil();
            (finger.max(2.5 * em), finger)
        } else {
            (1.9 * em, 1.5 * em)
        };
        let has_board = matches!(scene.panel, Some(Panel::Game(_) | Panel::Review(_)));
        let mut plan = Self {
            em,
            row,
            least_row,
            frame,
            suits_close_up: is_small
                && scene.board.is_some()
                && matches!(scene.panel, Some(Panel::Game(_))),
            ..Self::default()
        };
        match (is_upright, is_small && has_board) {
            _ if scene.is_bare && scene.panel.is_none() => {
                plan.put_picture(frame, scene);
                plan.line = frame.inset(0.6 * em, 0.6 * em).cut_bottom(0.0);
            }
            (true, _) => plan.stack(scene),
            (false, true) => plan.split(scene),
            (false, false) => plan.spread(scene, is_small),
        }
        plan
    }

    fn gap(&self) -> f32 {
        0.3 * self.em
    }

    /// Makes the picture, its board, or a review's board as large as fits a room.
    fn put_picture(&mut self, room: Rect, scene: &Scene) {
        let board = (scene.board).filter(|_| self.suits_close_up && scene.shot == Shot::CloseUp);
        (self.television, self.window) = match (board, &scene.panel) {
            (Some(board), _) => television::close_up(room, board, scene.style),
            (_, Some(Panel::Review(_))) => [room.fit(1.0).rounded(); 2].into(),
            _ => [television::fit(room, scene.style.look); 2].into(),
        };
    }

    fn move_picture(&mut self, right: f32, down: f32) {
        for area in [&mut self.television, &mut self.window] {
            (area.x, area.y) = (area.x + right.round(), area.y + down.round());
        }
    }

    /// An upright frame: all in one column, with the picture as wide as fits.
    fn stack(&mut self, scene: &Scene) {
        let (em, row, gap) = (self.em, self.row, self.gap());
        let mut column = self.frame.inset(gap, gap);
        self.put_ends(&mut column, scene);
        // The picture keeps its place through a game, whatever the panel holds.
        let (least, wished) = match &scene.panel {
            Some(Panel::Game(_)) => (2.0 * row, 3.0 * row),
            Some(Panel::Review(_)) => (3.0 * row + gap, f32::MAX),
            Some(Panel::Keypad(_)) => (7.0 * self.least_row + 0.7 * em, 8.0 * row),
            Some(Panel::Stick(..)) => (row + 9.0 * em, row + 10.0 * em),
            Some(Panel::Workbench(_)) => (5.0 * row, 7.0 * row),
            None => (0.0, 0.0),
        };
        let line = self.line_height();
        let height = column.height - least - line - gap;
        self.put_picture(Rect::new((0.0, column.y), self.frame.width, height), scene);
        self.move_picture(0.0, column.y - self.window.y);
        column.cut_top(self.window.height + gap);
        if scene.deck.is_some() && !scene.is_bare && column.height - line - row >= wished {
            self.deck = column.cut_bottom(row);
        }
        column.narrow_to(34.0 * em);
        self.put_middle(column, scene);
    }

    /// A low frame with a board: the picture as tall as fits, and the column beside it.
    fn split(&mut self, scene: &Scene) {
        let (em, gap) = (self.em, self.gap());
        let mut room = self.frame.inset(gap, gap);
        let beside = room.width - room.height * television::ASPECT - gap;
        let mut column = room.cut_right(beside.clamp(17.0 * em, 24.0 * em).min(room.width / 2.0));
        room.cut_right(gap);
        self.put_picture(room, scene);
        self.put_ends(&mut column, scene);
        self.put_middle(column, scene);
    }

    fn line_height(&self) -> f32 {
        self.least_row.max(2.7 * self.em)
    }

    /// Takes the header and the strip from a column.
    fn put_ends(&mut self, column: &mut Rect, scene: &Scene) {
        if !scene.is_bare {
            self.strip = column.cut_bottom(self.row);
        }
        if matches!(scene.panel, Some(Panel::Game(_) | Panel::Review(_))) {
            self.header = column.cut_top(2.8 * self.em);
            self.header.narrow_to(34.0 * self.em);
            column.cut_top(self.gap());
        }
    }

    /// Shares what is left of a column between the panel, the line and the buttons.
    fn put_middle(&mut self, mut column: Rect, scene: &Scene) {
        let (line, count) = (self.line_height(), scene.buttons().len());
        if scene.has_moves() {
            let across = if column.width > 5.0 * self.em * count as f32 {
                count
            } else {
                count.div_ceil(2)
            };
            self.buttons = column.cut_bottom(count.div_ceil(across.max(1)) as f32 * self.row);
            self.line = column.cut_bottom(line);
        } else {
            self.line = column.cut_top(line);
            let rows = count.min((column.height / self.row) as usize);
            self.buttons = column.cut_top(rows as f32 * self.row);
        }
        self.panel = column;
    }

    /// A wide frame: the line and the strip run under the picture.
    fn spread(&mut self, scene: &Scene, is_low: bool) {
        let gap = 2.0 * self.gap();
        let mut room = self.frame.inset(gap, gap);
        if !scene.is_bare {
            self.strip = room.cut_bottom(self.row);
            self.line = room.cut_bottom(if is_low {
                gap / 2.0
            } else {
                (1.8 * self.em).max(self.least_row)
            });
        }
        match &scene.panel {
            Some(panel) => self.put_beside(room, panel, scene),
            None => self.put_picture(room, scene),
        }
        if is_low && !scene.is_bare && scene.deck.is_none() {
            // With no cassette, the strip has room between its ends.
            self.line = self.strip.inset(2.1 * self.row + 3.0 * self.em, 0.0);
        } else if is_low || scene.is_bare {
            // A message then lies over the picture's border.
            self.line = self.window.inset(gap, gap / 2.0).cut_bottom(0.0);
        }
    }

    /// The television stays in the middle if that leaves room enough.
    fn put_beside(&mut self, room: Rect, panel: &Panel, scene: &Scene) {
        let (em, mut rest) = (self.em, room);
        let (least, company) = match panel {
            Panel::Game(_) => (10.5 * em, 0.0),
            Panel::Review(_) => (15.0 * em, 15.0 * em),
            Panel::Keypad(_) => (
                (15.0 * em).max(0.27 * room.width).min(0.45 * room.width),
                0.0,
            ),
            Panel::Workbench(_) => ((20.0 * em).max(0.4 * room.width).min(0.5 * room.width), 0.0),
            Panel::Stick(..) => (8.0 * em, 0.0),
        };
        rest.cut_right(least + 0.6 * em);
        if matches!(panel, Panel::Stick(..)) {
            rest.cut_left(least + 0.6 * em);
        }
        self.put_picture(rest, scene);
        let Rect { x, width, .. } = self.window;
        let centred = room.centre().0 - f32::midpoint(width, company);
        self.move_picture(centred.min(rest.x + rest.width - width) - x, 0.0);
        let left = self.window.x + width + 0.6 * em;
        let width = (room.x + room.width - left).min(least.max(17.0 * em));
        let tallest = if matches!(panel, Panel::Workbench(_)) {
            60.0
        } else {
            24.0
        };
        let height = self.window.height.max(room.height.min(tallest * em));
        self.panel = Rect::new((left, room.centre().1 - height / 2.0), width, height);
        self.other_side = Some(Rect {
            x: self.window.x - 0.6 * em - width,
            ..self.panel
        });
        let count = scene.buttons().len();
        let rows = if scene.has_moves() {
            count.div_ceil(2)
        } else {
            count
        };
        let buttons = rows as f32 * self.row;
        if matches!(panel, Panel::Game(_)) && !scene.has_moves() {
            self.panel = Rect::around(self.panel.centre(), width, 4.6 * em + buttons);
        }
        if rows > 0 {
            self.buttons = self.panel.cut_bottom(buttons);
            self.panel.cut_bottom(self.gap());
        }
    }
}
