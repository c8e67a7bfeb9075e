//! Moves the code that a first move does not need out of the player's module, into *the extras*.
//!
//! The two share one memory. A moved function leaves a stub, which calls it through a table that
//! the extras fill in as they load, and first has them loaded if they are not. So the choice of
//! what to move changes when it is fetched, and never what the player does.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use walrus::ir::{Const, Load, LoadSimd, Value, Visitor, dfs_in_order};
use walrus::{
    ConstExpr, Data, DataKind, ElementItems, ElementKind, ExportItem, FunctionBuilder, FunctionId,
    FunctionKind, GlobalKind, ImportKind, ImportedFunction, Module, ModuleConfig, RefType, TableId,
};

/// A function is moved if its name has one of these, with all that only such functions call. A
/// test of the page fails if one of them is run before the first move.
const RARE: &[&str] = &[
    "basic::lint::",
    "basic::text::decode_text",
    "chardetng::",
    "debugger::report::",
    "encoding_rs::",
    "machine::state::SaveState::from_bytes",
    "player::othello::companion::Othello>::resume",
    "player::view::images::screenshot",
    "png::",
    "regex_lite::",
    "symphonia_bundle_",
    "symphonia_codec_aac::",
    "symphonia_codec_adpcm::",
    "symphonia_codec_alac::",
    "symphonia_codec_vorbis::",
    "symphonia_format_caf::",
    "symphonia_format_isomp4::",
    "symphonia_format_ogg::",
    "symphonia_format_riff::aiff::",
    "symphonia_metadata::",
    "ttf_parser::tables::cff",
    "ttf_parser::tables::gvar::",
    "zip::read::",
];
/// In the mangled names of constant tables that only such functions read.
const RARE_TABLES: &[&str] = &["chardetng4data", "encoding_rs4data"];
/// Smaller functions stay, as those must that only register a format.
const FEWEST_INSTRUCTIONS: u64 = 60;

type Functions = BTreeSet<FunctionId>;

/// Gives the player's module and the extras.
pub fn split(wasm: &[u8]) -> Result<(Vec<u8>, Vec<u8>)> {
    let parse = || ModuleConfig::new().generate_name_section(false).parse(wasm);
    let (mut player, mut extras) = (parse()?, parse()?);
    let (plan, same_plan) = (Plan::of(&player), Plan::of(&extras));

    for (place, item) in plan.shared.iter().enumerate() {
        player.exports.add(&place.to_string(), *item);
    }
    let table = add_table(&mut player, &plan);
    player.exports.add("extras", table);
    let load = player.exports.get_func("need_extras")?;
    for (place, &function) in plan.entrances.iter().enumerate() {
        leave_stub(&mut player, function, (table, place as i32), load);
    }
    keep_only_moved(&mut extras, same_plan);
    walrus::passes::gc::run(&mut player);
    move_tables(&mut player, &mut extras)?;
    walrus::passes::gc::run(&mut extras);
    Ok((player.emit_wasm(), extras.emit_wasm()))
}

struct Plan {
    /// The moved functions that the player calls, in their table's order.
    entrances: Vec<FunctionId>,
    /// What the extras use of the player's. Each is exported under its place here.
    shared: Vec<ExportItem>,
}

impl Plan {
    fn of(module: &Module) -> Self {
        let is_rare = |id: FunctionId| {
            let function = module.funcs.get(id);
            let name = function.name.as_deref().unwrap_or_default();
            RARE.iter().any(|part| name.contains(part))
                && matches!(&function.kind, FunctionKind::Local(it) if it.size() >= FEWEST_INSTRUCTIONS)
        };
        let (kept, entrances) = reach(module, roots(module), is_rare);
        let (_, borrowed) = reach(module, entrances.iter().copied().collect(), |id| {
            kept.contains(&id) || matches!(module.funcs.get(id).kind, FunctionKind::Import(_))
        });
        let shared = (borrowed.into_iter().map(ExportItem::from))
            .chain(module.memories.iter().map(|it| it.id().into()))
            .chain(module.tables.iter().map(|it| it.id().into()))
            .chain(module.globals.iter().map(|it| it.id().into()));
        Self {
            entrances: entrances.into_iter().collect(),
            shared: shared.collect(),
        }
    }
}

/// The functions that can be called from outside, or through a pointer.
fn roots(module: &Module) -> Vec<FunctionId> {
    let mut roots = Vec::from_iter(module.start);
    for export in module.exports.iter() {
        if let ExportItem::Function(id) = export.item {
            roots.push(id);
        }
    }
    for element in module.elements.iter() {
        if let ElementItems::Functions(ids) = &element.items {
            roots.extend(ids);
        }
    }
    roots
}

/// Follows calls from some functions. Gives those that it went through, and those that it stopped at.
fn reach(
    module: &Module,
    from: Vec<FunctionId>,
    stops_at: impl Fn(FunctionId) -> bool,
) -> (Functions, Functions) {
    struct Callees(Vec<FunctionId>);
    impl Visitor<'_> for Callees {
        fn visit_function_id(&mut self, id: &FunctionId) {
            self.0.push(*id);
        }
    }

    let (mut next, mut passed, mut stops) = (Callees(from), Functions::new(), Functions::new());
    while let Some(id) = next.0.pop() {
        if passed.contains(&id) || stops.contains(&id) {
            continue;
        }
        if stops_at(id) {
            stops.insert(id);
            continue;
        }
        passed.insert(id);
        if let FunctionKind::Local(function) = &module.funcs.get(id).kind {
            dfs_in_order(&mut next, function, function.entry_block());
        }
    }
    (passed, stops)
}

fn add_table(module: &mut Module, plan: &Plan) -> TableId {
    let length = plan.entrances.len() as u64;
    (module.tables).add_local(false, length, None, RefType::FUNCREF)
}

fn leave_stub(
    module: &mut Module,
    function: FunctionId,
    (table, place): (TableId, i32),
    load: FunctionId,
) {
    let type_id = module.funcs.get(function).ty();
    let signature = module.types.get(type_id).clone();
    let parameters = signature.params().iter();
    let arguments: Vec<_> = parameters.map(|&it| module.locals.add(it)).collect();
    let mut stub = FunctionBuilder::new(&mut module.types, signature.params(), signature.results());
    let mut body = stub.func_body();
    body.i32_const(place).table_get(table).ref_is_null();
    body.if_else(None, |missing| _ = missing.call(load), |_| ());
    for &argument in &arguments {
        body.local_get(argument);
    }
    body.i32_const(place).call_indirect(type_id, table);
    module.funcs.get_mut(function).kind = FunctionKind::Local(stub.local_func(arguments));
}

/// Makes a copy of the whole module into the extras, but for sweeping up what is then unused.
fn keep_only_moved(module: &mut Module, plan: Plan) {
    module.start = None;
    (module.exports, module.imports) = Default::default();
    (module.data, module.elements) = Default::default();
    let table = add_table(module, &plan);
    let shared = plan.shared.into_iter().enumerate();
    for (name, item) in shared.map(|(place, item)| (place.to_string(), item)) {
        import(module, &name, item);
    }
    import(module, "extras", table.into());
    let offset = ConstExpr::Value(Value::I32(0));
    let entrances = ElementItems::Functions(plan.entrances);
    (module.elements).add(ElementKind::Active { table, offset }, entrances);
}

/// Moves the rare tables, but for any that the player's code still has an address in. The linker
/// has left each constant a segment of its own, and the player gets the rest as one.
fn move_tables(player: &mut Module, extras: &mut Module) -> Result<()> {
    #[derive(Default)]
    struct Addresses(BTreeSet<usize>);
    impl Visitor<'_> for Addresses {
        fn visit_const(&mut self, constant: &Const) {
            if let Value::I32(number) = constant.value {
                self.0.insert(number as usize);
            }
        }
        fn visit_load(&mut self, load: &Load) {
            self.0.insert(load.arg.offset as usize);
        }
        fn visit_load_simd(&mut self, load: &LoadSimd) {
            self.0.insert(load.arg.offset as usize);
        }
    }

    let mut used = Addresses::default();
    for (_, function) in player.funcs.iter_local() {
        dfs_in_order(&mut used, function, function.entry_block());
    }
    let mut image = Vec::new();
    for Data {
        kind, value, name, ..
    } in std::mem::take(&mut player.data).iter()
    {
        let DataKind::Active {
            offset: ConstExpr::Value(Value::I32(start)),
            ..
        } = *kind
        else {
            bail!("the data {name:?} has no fixed place");
        };
        let place = start as usize..start as usize + value.len();
        let name = name.as_deref().unwrap_or_default();
        if RARE_TABLES.iter().any(|part| name.contains(part))
            && used.0.range(place.clone()).next().is_none()
        {
            add_data(extras, place.start, value.clone())?;
        } else {
            image.resize(image.len().max(place.end), 0);
            image[place].copy_from_slice(value);
        }
    }
    let start = image.iter().take_while(|&&byte| byte == 0).count();
    let memory = player.get_memory_id()?;
    player.memories.get_mut(memory).data_segments.clear();
    add_data(player, start, image.split_off(start))
}

fn add_data(module: &mut Module, address: usize, bytes: Vec<u8>) -> Result<()> {
    let (memory, offset) = (
        module.get_memory_id()?,
        ConstExpr::Value(Value::I32(address as i32)),
    );
    module.data.add(DataKind::Active { memory, offset }, bytes);
    Ok(())
}

/// Has something come from the player's module instead.
fn import(module: &mut Module, name: &str, item: ExportItem) {
    let mut add = |kind: ImportKind| module.imports.add("player", name, kind);
    match item {
        ExportItem::Function(id) => {
            let (import, ty) = (add(id.into()), module.funcs.get(id).ty());
            module.funcs.get_mut(id).kind = FunctionKind::Import(ImportedFunction { import, ty });
        }
        ExportItem::Memory(id) => {
            let memory = module.memories.get_mut(id);
            memory.import = Some(add(id.into()));
            memory.data_segments.clear();
        }
        ExportItem::Table(id) => {
            let table = module.tables.get_mut(id);
            table.import = Some(add(id.into()));
            table.elem_segments.clear();
        }
        ExportItem::Global(id) => {
            module.globals.get_mut(id).kind = GlobalKind::Import(add(id.into()));
        }
        ExportItem::Tag(_) => unreachable!("no tag is shared"),
    }
}
