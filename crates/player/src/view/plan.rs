//! Where things go in a frame of any shape.

use super::television;
use crate::scene::{Panel, Rect, Scene};

/// The parts of a frame.
pub struct Plan {
    /// The size of ordinary text, by which everything else is measured.
    pub em: f32,
    /// The height of a button or a row.
    pub row: f32,
    pub frame: Rect,
    pub television: Rect,
    /// Beside the television, or below it in an upright frame.
    pub panel: Rect,
    /// Left of the television, for a thumb. An upright frame has none.
    pub other_side: Option<Rect>,
    pub line: Rect,
    pub strip: Rect,
    /// Above the strip, where that is too narrow for it.
    pub timeline: Option<Rect>,
}

impl Plan {
    pub fn new((width, height, scale): (u32, u32, f32), scene: &Scene) -> Self {
        let frame = Rect::new((0.0, 0.0), width as f32, height as f32);
        let em = 8.0 * scale + (frame.width * frame.height).sqrt() / 70.0;
        let em = em.min(frame.width.min(frame.height) / 22.0).max(1.0);
        let is_upright = frame.height > frame.width;
        let row = em
            * if scene.is_touched || is_upright {
                2.5
            } else {
                1.9
            };
        let gap = if scene.is_bare { 0.0 } else { 0.6 * em };

        let mut room = frame.inset(if is_upright { 0.0 } else { gap }, 0.0);
        room.cut_top(gap);
        let (mut strip, mut line, mut timeline) = Default::default();
        if !scene.is_bare {
            strip = frame.inset(gap, 0.0).cut_bottom(row + gap).cut_top(row);
            room.cut_bottom(row + gap);
            if is_upright {
                timeline = Some(room.cut_bottom(2.0 * em).inset(1.4 * gap, 0.0));
                line = room.cut_bottom(2.7 * em);
            } else if frame.height > 26.0 * em {
                line = room.cut_bottom(1.8 * em);
            } else {
                // A message then lies over the picture's border.
                room.cut_bottom(gap / 2.0);
            }
        }
        let mut plan = Self {
            em,
            row,
            frame,
            television: television::fit(room, scene.style.look),
            panel: Rect::default(),
            other_side: None,
            line,
            strip,
            timeline,
        };
        match &scene.panel {
            Some(panel) if is_upright => plan.put_below(room, panel, scene),
            Some(panel) => plan.put_beside(room, panel, scene),
            None if is_upright && !scene.is_bare => plan.television.y = room.y.round(),
            None => {}
        }
        plan
    }

    fn put_below(&mut self, mut room: Rect, panel: &Panel, scene: &Scene) {
        let aspect = if matches!(panel, Panel::Review(_)) {
            1.15
        } else {
            television::ASPECT
        };
        let height = (room.width / aspect).min(0.55 * room.height);
        self.television = television::fit(room.cut_top(height), scene.style.look);
        if matches!(panel, Panel::Review(_)) {
            self.television = Rect::around(self.television.centre(), height, height);
        }
        room.cut_top(0.6 * self.em);
        let width = (room.width - 1.2 * self.em).min(34.0 * self.em);
        self.panel = Rect::around(room.centre(), width, room.height);
    }

    /// The television stays in the middle if that leaves room enough.
    fn put_beside(&mut self, room: Rect, panel: &Panel, scene: &Scene) {
        let (em, mut rest) = (self.em, room);
        let least = match panel {
            Panel::Game(_) => 10.5 * em,
            Panel::Review(_) => 14.0 * em,
            Panel::Keypad(_) => (15.0 * em).max(0.27 * room.width).min(0.45 * room.width),
            Panel::Workbench(_) => (20.0 * em).max(0.4 * room.width).min(0.5 * room.width),
            Panel::Stick(..) => 8.0 * em,
        };
        rest.cut_right(least + 0.6 * em);
        if matches!(panel, Panel::Stick(..)) {
            rest.cut_left(least + 0.6 * em);
        }
        let mut television = match panel {
            Panel::Review(_) => rest.fit(1.0),
            _ => television::fit(rest, scene.style.look),
        };
        let company = if matches!(panel, Panel::Review(_)) {
            least
        } else {
            0.0
        };
        let centred = room.centre().0 - f32::midpoint(television.width, company);
        television.x = centred.min(rest.x + rest.width - television.width).round();
        let left = television.x + television.width + 0.6 * em;
        let width = (room.x + room.width - left).min(least.max(17.0 * em));
        let tallest = if matches!(panel, Panel::Workbench(_)) {
            60.0
        } else {
            24.0
        };
        let height = television.height.max(room.height.min(tallest * em));
        self.panel = Rect::new((left, room.centre().1 - height / 2.0), width, height);
        self.other_side = Some(Rect {
            x: television.x - 0.6 * em - width,
            ..self.panel
        });
        self.television = television;
    }
}
