//! A project's params. Setting one rewrites its value in the text, so a link or a download of the result needs nothing more.

use api::class::CountedCrowd;
use api::{File, Param, ParamError};
use logic::read_value;
use syntax::near_miss;

use crate::read::{params_in, spell};
use crate::{Reader, read_terms};

pub fn params(files: &[File]) -> Vec<Param> {
    params_in(&read_terms(files, &mut Vec::new()).0)
}

/// The crowds whose sizes are params.
pub fn crowds(files: &[File]) -> Vec<CountedCrowd> {
    let mut crowds = Vec::<CountedCrowd>::new();
    for member in Reader::for_a_run(false).read(files).properties.cast {
        let (Some(param), Some((role, _))) = (member.counted_by, member.role.parts()) else { continue };
        match crowds.iter_mut().find(|it| it.role == role && it.param == *param) {
            Some(crowd) => crowd.agents.push(member.name),
            None => {
                crowds.push(CountedCrowd { role: role.into(), param: param.to_string(), agents: vec![member.name] })
            }
        }
    }
    crowds
}

/// The files with another value for one param.
pub fn with_param(files: &[File], name: &str, value: &str) -> Result<Vec<File>, ParamError> {
    let params = params(files);
    let Some(Param { span, .. }) = params.iter().find(|param| param.name == name) else {
        return Err(match near_miss(name, params.iter().map(|param| &*param.name)) {
            Some(near) => ParamError::Misspelt { name: name.into(), near: near.into() },
            None => ParamError::Undeclared { name: name.into() },
        });
    };
    let value = read_value(value).map_err(|why| ParamError::Unreadable { name: name.into(), why })?;
    if !value.is_ground() {
        return Err(ParamError::HasBlank { name: name.into() });
    }
    let mut files = files.to_vec();
    files[span.file.0 as usize].text.replace_range(span.range(), &spell(&value));
    Ok(files)
}
