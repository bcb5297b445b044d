//! Puts what a person has typed into a form's term.

use logic::{Bindings, Term, Variables, read_value};
use model::Refusal;
use syntax::{ARGUMENT_PRIORITY, Reader};

/// `fields` has values for variables of `text`, which is one term.
pub fn fill_in(text: &str, fields: &[(String, String)]) -> Result<Term, Refusal> {
    let (mut reader, mut variables) = (Reader::of_field(text), Variables::default());
    reader.begin_item();
    let template = variables.template(&reader.term(ARGUMENT_PRIORITY));
    let has_more = reader.begin_item();
    match reader.into_diagnostics().first() {
        Some(error) => return Err(Refusal::ByRules(error.message.clone())),
        None if has_more => return Err(Refusal::ByRules("Give one operation at a time.".into())),
        None => {}
    }
    let value = |name: logic::Symbol| {
        let typed = fields.iter().find(|(field, _)| field == name.as_str());
        typed
            .map(|(field, text)| read_value(text).map_err(|why| Refusal::BadValue { field: field.clone(), why }))
            .transpose()
    };
    let mut slots = variables.into_names().into_iter().map(value).collect::<Result<Vec<_>, _>>()?;
    Bindings::new(1).instantiate(&template, &mut slots[..]).map_err(|error| Refusal::ByRules(error.to_string()))
}
