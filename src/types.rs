//! JVM types, as API signatures and the resolver both speak of them.

use std::fmt;
use std::sync::Arc;

use smol_str::SmolStr;

/// A class's name as source code writes it in full: `android.location.GnssStatus.Callback`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TypeName(SmolStr);

impl TypeName {
    pub fn new(name: impl AsRef<str>) -> Self {
        Self(SmolStr::new(name))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn simple(&self) -> &str {
        self.0.rsplit('.').next().unwrap_or_default()
    }
}

/// Kotlin's function types. The arguments are any receiver, the parameters, then the result.
pub const FUNCTION: &str = "kotlin.Function";
pub const EXTENSION_FUNCTION: &str = "kotlin.ExtensionFunction";

impl std::borrow::Borrow<str> for TypeName {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for TypeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The JVM's primitive types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
}

impl Primitive {
    pub const ALL: [Self; 8] = [
        Self::Boolean,
        Self::Byte,
        Self::Char,
        Self::Short,
        Self::Int,
        Self::Long,
        Self::Float,
        Self::Double,
    ];

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Boolean => "boolean",
            Self::Byte => "byte",
            Self::Char => "char",
            Self::Short => "short",
            Self::Int => "int",
            Self::Long => "long",
            Self::Float => "float",
            Self::Double => "double",
        }
    }

    /// The class that holds one where a primitive cannot stand.
    pub fn boxed(self) -> Type {
        match self {
            Self::Int => Type::named("java.lang.Integer"),
            Self::Char => Type::named("java.lang.Character"),
            other => Type::named(format!("java.lang.{}", other.kotlin_name())),
        }
    }

    pub fn kotlin_name(self) -> String {
        let (first, rest) = self.keyword().split_at(1);
        first.to_ascii_uppercase() + rest
    }

    pub fn from_keyword(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|primitive| primitive.keyword() == word)
    }
}

/// A wildcard stands as its bound (`? extends T` and `? super T` are `T`), and `?` as `Unknown`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type {
    #[default]
    Unknown,
    Void,
    /// The type of the literal `null`, and Kotlin's `Nothing`.
    Null,
    Primitive(Primitive),
    Class(TypeName, Arc<[Type]>),
    Array(Arc<Type>),
    Variable(SmolStr),
}

impl Type {
    pub fn named(name: impl AsRef<str>) -> Self {
        Self::Class(TypeName::new(name), Arc::default())
    }

    /// What Kotlin's `Int`, `IntArray`, `Array` or `Unit` is to the JVM.
    pub fn kotlin_builtin(name: &str, arguments: &[Type]) -> Option<Self> {
        let primitive = |name: &str| {
            let is_named = |primitive: &Primitive| primitive.keyword().eq_ignore_ascii_case(name);
            let found = Primitive::ALL.into_iter().find(is_named);
            found.filter(|_| name.starts_with(char::is_uppercase)).map(Self::Primitive)
        };
        match name.strip_suffix("Array") {
            Some("") => Some(Self::Array(arguments.first().cloned().unwrap_or_default().into())),
            Some(element) => Some(Self::Array(primitive(element)?.into())),
            None if name == "Unit" => Some(Self::Void),
            None => primitive(name),
        }
    }

    pub fn class_name(&self) -> Option<&TypeName> {
        match self {
            Self::Class(name, _) => Some(name),
            _ => None,
        }
    }

    pub fn is_number(&self) -> bool {
        use Primitive::{Boolean, Char};
        matches!(self, Self::Primitive(primitive) if !matches!(primitive, Boolean | Char))
    }

    pub fn is_reference(&self) -> bool {
        matches!(self, Self::Class(..) | Self::Array(_) | Self::Variable(_))
    }
}

/// Java's spelling.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("?"),
            Self::Void => f.write_str("void"),
            Self::Null => f.write_str("null"),
            Self::Primitive(primitive) => f.write_str(primitive.keyword()),
            Self::Class(name, arguments) if arguments.is_empty() => write!(f, "{name}"),
            Self::Class(name, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(Type::to_string).collect();
                write!(f, "{name}<{}>", arguments.join(","))
            }
            Self::Array(element) => write!(f, "{element}[]"),
            Self::Variable(name) => f.write_str(name),
        }
    }
}
