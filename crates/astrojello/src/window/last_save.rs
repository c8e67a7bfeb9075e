//! Saves the game when a library ends the process. Xlib calls `exit` if its server goes away, and
//! that runs none of our code but the destructors of this thread's own variables.

use std::cell::RefCell;
use std::rc::Weak;

use player::Player;

use super::desktop::Desktop;

struct LastSave(Weak<RefCell<Player>>, Desktop);

thread_local! {
    static LAST_SAVE: RefCell<Option<LastSave>> = const { RefCell::new(None) };
}

/// Call on the thread of the event loop.
pub fn arrange(player: Weak<RefCell<Player>>, desktop: Desktop) {
    LAST_SAVE.set(Some(LastSave(player, desktop)));
}

impl Drop for LastSave {
    fn drop(&mut self) {
        if let Some(player) = self.0.upgrade()
            && let Ok(mut player) = player.try_borrow_mut()
        {
            player.close();
            self.1.finish_storing();
        }
    }
}
