//! The type of an expression, or "unknown". Works on source alone, across files and languages.

mod annotations;
mod calls;
mod constants;
mod declarations;
mod expressions;
mod extensions;
mod flow;
mod generics;
mod hierarchy;
mod invocation;
mod lambdas;
mod library_index;
mod name_filter;
mod overloads;
mod patterns;
mod program;
mod scope;
mod type_names;
mod variables;

use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use self::expressions::Symbol;
pub use self::invocation::{Invocation, InvocationForm, Passed};
pub use self::program::{File, Place, Program};
use crate::types::Type;

/// Types inferred from types inferred from .. become unknown past this, to bound the stack.
const MAX_INFERENCE_DEPTH: usize = 1500;

/// Answers questions about one file, reading other files as needed.
pub struct Resolver<'p> {
    pub program: &'p Program<'p>,
    /// Decides between classes of one name in several modules or flavours.
    home: &'p File,
    depth: Cell<usize>,
    meanings: Memo<Place<'p>, expressions::Resolved<'p>>,
    selections: Memo<Place<'p>, Rc<[overloads::Match<'p>]>>,
    lineages: Memo<Type, Rc<hierarchy::Lineage<'p>>>,
}

type Memo<K, V> = RefCell<FxHashMap<K, V>>;

impl<'p> Resolver<'p> {
    pub fn new(program: &'p Program<'p>, home: &'p File) -> Self {
        Self {
            program,
            home,
            depth: Cell::new(0),
            meanings: Memo::default(),
            selections: Memo::default(),
            lineages: Memo::default(),
        }
    }

    /// A question that depends on itself gets the default answer, which is "unknown".
    fn memoised<K: Clone + Eq + Hash, V: Clone + Default>(
        &self,
        memo: &Memo<K, V>,
        key: &K,
        compute: impl FnOnce() -> V,
    ) -> V {
        if let Some(known) = memo.borrow().get(key) {
            return known.clone();
        }
        memo.borrow_mut().insert(key.clone(), V::default());
        let value = self.deeper(compute);
        memo.borrow_mut().insert(key.clone(), value.clone());
        value
    }

    /// Gives the default answer where questions nest too deeply for the stack.
    pub fn deeper<V: Default>(&self, compute: impl FnOnce() -> V) -> V {
        let depth = self.depth.replace(self.depth.get() + 1);
        let value = if depth < MAX_INFERENCE_DEPTH { compute() } else { V::default() };
        self.depth.set(depth);
        value
    }
}

#[cfg(test)]
mod tests;
