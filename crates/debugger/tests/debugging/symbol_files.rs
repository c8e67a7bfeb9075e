//! Labels from the files of several assemblers.

use debugger::{Error, Symbols, disassemble};

use crate::symbols;

/// `jp $2003`, `ld a,($4FC0)` and `jr $2006`.
const IMAGE: &[u8] = &[0xC3, 0x03, 0x20, 0x3A, 0xC0, 0x4F, 0x18, 0xFE];

const ZMAC_SOURCE: &str = "   1:     -\t2000          \t  org 2000h\n\
    \x20  2:    0+10\t2000  C30320  \t  jp start ; Symbol Table: follows\n\n\
    Statistics:\n\n     4\tpasses\n  2006\tmacro bytes\n\n";

#[test]
fn each_assemblers_file_labels_the_same_code() {
    let zmac = "Symbol Table:\n\nLIVES          =03        3\nWAIT            2006      8198 (public)\n\
        a_score_with_a_long_name=4FC0      20416\nstart           2003      8195\n";
    let older_zmac = "\x0CSymbol Table:\n\nLIVES          =   3     WAIT            2006+    \n\
        a_score_with_a_long_name=4fc0     start           2003     \n";
    let z88dk = "__head = $2003 ; const, public, def, , ,\n\
        LIVES = $0003 ; const, local, , dot, , dot.asm:1\n\
        a_score_with_a_long_name = $4FC0 ; const, local, , dot, , dot.asm:2\n\
        start          = $2003 ; addr, local, , dot, , dot.asm:3\n\
        WAIT           = $2006 ; addr, public, , dot, code_user, dot.asm:6\n";
    let files = [
        [ZMAC_SOURCE, zmac].concat(),
        [ZMAC_SOURCE, older_zmac].concat(),
        z88dk.to_owned(),
    ];
    for (file, ending) in files.iter().flat_map(|file| [(file, "\n"), (file, "\r\n")]) {
        let symbols = symbols(&file.replace('\n', ending));
        let values = ["start", "WAIT", "LIVES", "macro"].map(|name| symbols.value(name));
        assert_eq!(
            values,
            [Some(0x2003), Some(0x2006), Some(3), None],
            "{file}"
        );
        let source = disassemble(IMAGE, &symbols).unwrap();
        for line in [
            "jp start",
            "start:",
            "ld a,(a_score_with_a_long_name)",
            "jr WAIT",
        ] {
            assert!(source.contains(line), "{file}\n{source}");
        }
    }
}

#[test]
fn pasmos_names_may_have_dots() {
    let symbols = symbols(".wait\t\tEQU 02006H\nmain.start\tEQU 02003H\n");
    let source = disassemble(IMAGE, &symbols).unwrap();
    for line in ["jp main.start", "\nmain.start:", "\n.wait:", "jr .wait"] {
        assert!(source.contains(line), "{source}");
    }
}

#[test]
fn a_file_with_no_label_is_an_error() {
    for text in [
        "",
        "1980 was early\n",
        ZMAC_SOURCE,
        "Symbol Table:\n\nLIVES          =03        3\n",
        "__head = $2000 ; const, public, def, , ,\n",
        "CARTRIDGE EQU 02000H\n",
    ] {
        assert_eq!(Symbols::default().add(text), Err(Error::NoLabels), "{text}");
    }
}
