//! The fragments of SVG that a page defines once, and that its figures refer to.

use std::rc::Rc;

use foldhash::HashMap;

use crate::draw::figure::PIECES_GROUP;
use crate::draw::ledger::Ledger;
use crate::draw::meter::{self, Work};
use crate::error::Result;

/// A shorter fragment is not worth a definition.
const MIN_DEFINED_LEN: usize = 100;

#[derive(Default)]
pub struct Definitions {
    /// The content of the page's `defs` element.
    markup: String,
    ids: HashMap<Rc<str>, usize>,
    /// The same by the keys' addresses. A fragment that a view keeps, such as a map, is thus not read for each ply.
    ids_by_address: HashMap<*const str, usize>,
}

impl Definitions {
    /// The markup that stands for `fragment` in a figure.
    pub fn refer_to(&mut self, fragment: &Rc<str>, ledger: &Ledger) -> Result<String> {
        // The script looks for the pieces within the figure itself.
        if fragment.len() < MIN_DEFINED_LEN || fragment.starts_with(PIECES_GROUP) {
            return Ok(fragment.to_string());
        }
        let id = match self.find(fragment) {
            Some(id) => id,
            None => self.define(fragment, ledger)?,
        };
        Ok(format!(r##"<use href="#p{id}"/>"##))
    }

    pub fn into_markup(self) -> String {
        self.markup
    }

    fn find(&self, fragment: &Rc<str>) -> Option<usize> {
        if let Some(&id) = self.ids_by_address.get(&Rc::as_ptr(fragment)) {
            return Some(id);
        }
        meter::count(Work::HashedByte, fragment.len());
        self.ids.get(fragment).copied()
    }

    fn define(&mut self, fragment: &Rc<str>, ledger: &Ledger) -> Result<usize> {
        let id = self.ids.len();
        let definition = format!("<g id=\"p{id}\">{fragment}</g>\n");
        ledger.hold(fragment.len())?;
        ledger.hold_markup(&definition)?;
        self.markup += &definition;
        self.ids.insert(fragment.clone(), id);
        self.ids_by_address.insert(Rc::as_ptr(fragment), id);
        Ok(id)
    }
}
