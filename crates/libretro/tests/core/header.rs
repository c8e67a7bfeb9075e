//! Our declarations, against `libretro.h` itself.

use std::fmt::Write;
use std::mem::offset_of;
use std::process::Command;

use astrojello_libretro::abi;

macro_rules! layouts {
    ($($theirs:ident = $ours:ident { $($field:ident)* })*) => {
        [$(
            (concat!("sizeof(struct ", stringify!($theirs), ")"), size_of::<abi::$ours>()),
            $((
                concat!("offsetof(struct ", stringify!($theirs), ", ", stringify!($field), ")"),
                offset_of!(abi::$ours, $field),
            ),)*
        )*]
    };
}

#[test]
#[ignore = "needs libretro.h, from retroarch-dev"]
fn constants_and_structures_are_those_of_the_header() {
    let layouts = layouts! {
        retro_system_info = SystemInfo {
            library_name library_version valid_extensions need_fullpath block_extract
        }
        retro_system_av_info = SystemAvInfo { geometry timing }
        retro_game_geometry = GameGeometry {
            base_width base_height max_width max_height aspect_ratio
        }
        retro_system_timing = SystemTiming { fps sample_rate }
        retro_game_info = GameInfo { path data size meta }
        retro_variable = Variable { key value }
        retro_input_descriptor = InputDescriptor { port device index id description }
        retro_message = Message { msg frames }
        retro_log_callback = LogCallback { log }
    };
    let mut source = "#include <stddef.h>\n#include <libretro-common/libretro.h>\n".to_owned();
    let mut assert = |left: &str, right: usize| {
        writeln!(source, "_Static_assert({left} == {right}, \"{left}\");").unwrap();
    };
    for (expression, value) in layouts {
        assert(expression, value);
    }
    for &(name, value) in abi::CONSTANTS {
        assert(&format!("RETRO_{name}"), value as usize);
    }
    assert("RETROK_KP0", abi::K_KP0 as usize);
    assert("RETROK_KP_ENTER", abi::K_KP0 as usize + 15);
    assert("RETROK_LSHIFT", abi::K_LSHIFT as usize);
    assert("RETROK_RSHIFT", abi::K_RSHIFT as usize);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("header.c");
    std::fs::write(&path, source).unwrap();
    let compiler = Command::new("cc").arg("-fsyntax-only").arg(path).output();
    let compiler = compiler.unwrap();
    assert!(
        compiler.status.success(),
        "{}",
        String::from_utf8_lossy(&compiler.stderr)
    );
}
