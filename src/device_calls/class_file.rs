//! Reads the calls in one of the app's class files, each with its place in the source.

use anyhow::Result;
use noak::reader::attributes::{
    BootstrapMethods, Code, RawInstruction, SourceDebugExtension, SourceFile,
};
use noak::reader::cpool::{ConstantPool, Index, Item};
use noak::{MStr, reader};
use smol_str::SmolStr;

use super::source_map::{Origin, SourceMap};
use crate::api::CONSTRUCTOR;
use crate::types::TypeName;

/// A class as the build compiled it.
pub struct CompiledClass {
    pub name: TypeName,
    pub supertypes: Vec<TypeName>,
    pub methods: Vec<Signature>,
    /// Empty if the class was compiled without line numbers.
    pub calls: Vec<Call>,
}

/// A method's name and descriptor on the JVM.
#[derive(PartialEq, Eq)]
pub struct Signature {
    pub name: SmolStr,
    descriptor: SmolStr,
}

/// An instruction that calls a method, or makes a reference to one.
pub struct Call {
    /// The receiver's static type, which may only inherit the method.
    pub owner: TypeName,
    pub method: Signature,
    pub origin: Origin,
}

impl Call {
    pub fn is_constructor(&self) -> bool {
        self.method.name == CONSTRUCTOR
    }

    /// The name as source code has it: a constructor's is its class's. Kotlin adds `$default` to a
    /// call that leaves out arguments, and `-` and a hash to one with a value class.
    pub fn member(&self) -> &str {
        if self.is_constructor() {
            return self.owner.simple();
        }
        self.method.name.split(['$', '-']).next().unwrap_or_default()
    }
}

pub fn read(bytes: &[u8]) -> Result<CompiledClass> {
    let file = reader::Class::new(bytes)?;
    let pool = file.pool();
    let binary_name = text(pool.retrieve(file.this_class())?.name);
    let mut class = CompiledClass {
        name: type_name(&binary_name),
        supertypes: Vec::new(),
        methods: Vec::new(),
        calls: Vec::new(),
    };
    for index in file.super_class().map(Ok).into_iter().chain(file.interfaces()) {
        class.supertypes.push(type_name(&text(pool.retrieve(index?)?.name)));
    }
    let (source_map, referenced) = (source_map(&file, &binary_name)?, referenced_methods(&file)?);
    for method in file.methods() {
        let method = method?;
        class.methods.push(Signature {
            name: text(pool.get(method.name())?.content),
            descriptor: text(pool.get(method.descriptor())?.content),
        });
        if let Some(source_map) = &source_map
            && let Some(code) = method.attributes().find_attribute::<Code>(pool)?
        {
            class.calls.extend(calls(&code, pool, source_map, &referenced)?);
        }
    }
    Ok(class)
}

fn source_map(file: &reader::Class, binary_name: &str) -> Result<Option<SourceMap>> {
    let (pool, attributes) = (file.pool(), file.attributes());
    let Some(source) = attributes.find_attribute::<SourceFile>(pool)? else {
        return Ok(None);
    };
    let name = text(pool.get(source.source_file())?.content);
    let extension = attributes.find_attribute::<SourceDebugExtension>(pool)?;
    let table = extension.map(|extension| text(extension.content())).unwrap_or_default();
    Ok(Some(SourceMap::new(binary_name, &name, &table)))
}

/// For each bootstrap method, the constant of the method that it makes a function of, if any.
fn referenced_methods(file: &reader::Class) -> Result<Vec<Option<u16>>> {
    let bootstraps = file.attributes().find_attribute::<BootstrapMethods>(file.pool())?;
    let mut referenced = Vec::new();
    for bootstrap in bootstraps.into_iter().flat_map(|all| all.methods()) {
        let mut method = None;
        for argument in bootstrap?.arguments() {
            if let Item::MethodHandle(handle) = file.pool().get(argument?)? {
                method = Some(handle.reference.as_u16());
            }
        }
        referenced.push(method);
    }
    Ok(referenced)
}

fn calls<'a>(
    code: &Code<'a>,
    pool: &ConstantPool<'a>,
    source_map: &SourceMap,
    referenced: &[Option<u16>],
) -> Result<Vec<Call>> {
    let lines = line_numbers(code, pool)?;
    let mut calls = Vec::new();
    for instruction in code.raw_instructions() {
        let (offset, instruction) = instruction?;
        let constant = match instruction {
            RawInstruction::InvokeVirtual { index } => Some(index.as_u16()),
            RawInstruction::InvokeInterface { index, .. } => Some(index.as_u16()),
            RawInstruction::InvokeSpecial { index } | RawInstruction::InvokeStatic { index } => {
                Some(index.as_u16())
            }
            RawInstruction::InvokeDynamic { index } => {
                let bootstrap = usize::from(pool.get(index)?.bootstrap_method_attr);
                referenced.get(bootstrap).copied().flatten()
            }
            _ => None,
        };
        if let Some(constant) = constant
            && let Some((owner, method)) = method_at(pool, constant)?
            && let [.., (_, line)] =
                lines[..lines.partition_point(|&(start, _)| start <= offset.as_u32())]
            && let Some(origin) = source_map.origin(line)
        {
            calls.push(Call { owner, method, origin });
        }
    }
    Ok(calls)
}

/// The offset at which each line starts, with its number, in the order of offsets. The table is read
/// from its bytes, since noak takes each offset for four bytes where it has two.
fn line_numbers<'a>(code: &Code<'a>, pool: &ConstantPool<'a>) -> Result<Vec<(u32, u32)>> {
    let mut lines = Vec::new();
    for attribute in code.attributes() {
        let attribute = attribute?;
        if pool.get(attribute.name())?.content.as_bytes() == b"LineNumberTable" {
            let (entries, _) = attribute.content().get(2..).unwrap_or_default().as_chunks();
            for &[a, b, c, d] in entries {
                lines.push((u16::from_be_bytes([a, b]).into(), u16::from_be_bytes([c, d]).into()));
            }
        }
    }
    lines.sort_by_key(|&(start, _)| start);
    Ok(lines)
}

fn method_at(pool: &ConstantPool, constant: u16) -> Result<Option<(TypeName, Signature)>> {
    let (class, member) = match pool.get(Index::<Item>::new(constant)?)? {
        Item::MethodRef(method) => (method.class, method.name_and_type),
        Item::InterfaceMethodRef(method) => (method.class, method.name_and_type),
        _ => return Ok(None),
    };
    let member = pool.retrieve(member)?;
    let signature = Signature { name: text(member.name), descriptor: text(member.descriptor) };
    Ok(Some((type_name(&text(pool.retrieve(class)?.name)), signature)))
}

fn text(text: &MStr) -> SmolStr {
    text.to_str().map_or_else(|| text.chars_lossy().collect(), SmolStr::from)
}

/// `a/b/C$D` as `a.b.C.D`.
fn type_name(binary: &str) -> TypeName {
    TypeName::new(binary.replace(['/', '$'], "."))
}
