//! The cartridge asks no more of a system ROM, or of a console, than any of them gives.

use std::fmt::Write;
use std::process::Command;

use crate::rig::{Rig, codes};

const SAMPLE: &str = "1 BOX 9,-9,45,30,1;LINE 70,-40,3;CX=4;CY=-9;PRINT \"A\",6×7\nRUN\n";

#[test]
fn a_system_rom_with_only_a_jump_and_a_font_elsewhere_is_enough() {
    const FONT: usize = 0x1234;
    let mut system = vec![0x76; 8192]; // HALT
    system[..3].copy_from_slice(&[0xC3, 0x00, 0x20]);
    system[0x206..0x20D].copy_from_slice(&[0x20, 8, 8, 1, 7, FONT as u8, (FONT >> 8) as u8]);
    system[FONT..][..68 * 7].copy_from_slice(&roms::SYSTEM[0x08E4..][..68 * 7]);
    let [bare, whole] = [Rig::with_system(&system), Rig::new()].map(|mut rig| {
        rig.enter(SAMPLE);
        rig.console.ram()[..0xE10].to_vec()
    });
    assert_eq!(bare, whole);
}

#[test]
fn the_system_roms_own_cells_are_left_alone() {
    let mut rig = Rig::new();
    rig.enter(SAMPLE);
    rig.enter("A=RND(9);$×@(0),@(0),@(0)\n");
    assert_eq!(rig.console.ram()[0xFEF..], [0; 17]);
}

#[test]
fn keys_and_notes_still_work_under_a_programs_own_interrupt() {
    // At 20002: LD A,$4E; LD I,A; LD A,$30; OUT (13),A; RET. At $4E30: a vector to EI; RET.
    let words = [
        (20002, 0x4E3E),
        (20004, 0x47ED),
        (20006, 0x303E),
        (20008, 0x0DD3),
        (20010, 0xC9),
    ];
    let mut pokes = String::new();
    for (address, word) in words
        .into_iter()
        .chain([(0x4E30, 0x4E32), (0x4E32, 0xC9FB_u16)])
    {
        write!(pokes, "%({address})={};", word as i16).unwrap();
    }
    let mut rig = Rig::with_program(&format!("1{pokes}\n2CALL20002"));
    rig.enter("RUN\nCLEAR;PRINT 6×7\n");
    assert_eq!(
        (rig.console.cpu().i, rig.screen().as_str()),
        (0x4E, "      42\n>█")
    );
}

/// Presses each key of `keys` for 6 frames in 12, and at the end writes the picture's memory.
const MAME_SCRIPT: &str = r#"
local cpu = manager.machine.devices[":maincpu"]
local frame = 0
tap = cpu.spaces["io"]:install_read_tap(0, 0xffff, "keys", function(address)
  local key = keys[frame // 12 - 4]
  if key and frame % 12 < 6 and address & 0xff == key[1] then return key[2] end
end)
emu.register_frame_done(function()
  frame = frame + 1
  if frame == 12 * #keys + 300 then
    local file = assert(io.open("ram.bin", "wb"))
    for address = 0x4000, 0x4e0f do file:write(string.char(cpu.spaces["program"]:read_u8(address))) end
    file:close()
    manager.machine:exit()
  end
end)
"#;

#[test]
#[ignore = "needs MAME"]
fn it_draws_the_same_picture_in_mame() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let presses = codes(SAMPLE)
        .into_iter()
        .flat_map(|code| basic::presses(code).unwrap());
    let keys: Vec<_> = presses
        .map(|key| format!("{{{},{}}}", 0x17 - key.column, 1 << key.row))
        .collect();
    std::fs::create_dir(path("astrocde")).unwrap();
    std::fs::write(path("astrocde/astro.bin"), roms::SYSTEM).unwrap();
    std::fs::write(path("basic.bin"), roms::BASIC).unwrap();
    std::fs::write(
        path("keys.lua"),
        format!("keys = {{{}}}{MAME_SCRIPT}", keys.join(",")),
    )
    .unwrap();
    let arguments = "astrocde -noreadconfig -rompath . -cart basic.bin -video none -sound none \
                     -nothrottle -skip_gameinfo -seconds_to_run 60 -autoboot_script keys.lua";
    // Debian keeps MAME off the path. Its exit status is no guide: it sometimes crashes on leaving.
    let output = Command::new("mame")
        .env(
            "PATH",
            std::env::var("PATH").unwrap_or_default() + ":/usr/games",
        )
        .env("SDL_VIDEODRIVER", "dummy")
        .args(arguments.split_whitespace())
        .current_dir(&folder)
        .output()
        .expect("MAME is installed");
    let theirs = std::fs::read(path("ram.bin")).unwrap_or_else(|_| panic!("{output:?}"));

    let mut rig = Rig::new();
    rig.enter(SAMPLE);
    assert!(theirs == rig.console.ram()[..0xE10]);
}
