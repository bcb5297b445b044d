//! `--set NAME=VALUE`

use api::File;
use project::with_param;

use crate::error::Error;

pub(crate) type Setting = (String, String);
/// The project for each value of a sweep, or once with none.
type Variants = Vec<(Option<i64>, Vec<File>)>;

pub(crate) fn parse(text: &str) -> Result<Setting, Error> {
    let (name, value) = text.split_once('=').ok_or(Error::NotASetting)?;
    Ok((name.trim().into(), value.into()))
}

pub(crate) fn apply(files: Vec<File>, settings: &[Setting]) -> Result<Vec<File>, Error> {
    settings.iter().try_fold(files, |files, (name, value)| match project::sweep(value) {
        Some(_) => Err(Error::UnwantedSweep { name: name.clone() }),
        None => Ok(with_param(&files, name, value)?),
    })
}

/// With the name of the param that is swept, if one is.
pub(crate) fn sweep(files: Vec<File>, settings: &[Setting]) -> Result<(Option<String>, Variants), Error> {
    let (swept, fixed): (Vec<_>, Vec<_>) =
        settings.iter().cloned().partition(|(_, value)| project::sweep(value).is_some());
    let files = apply(files, &fixed)?;
    match &swept[..] {
        [] => Ok((None, vec![(None, files)])),
        [(name, range)] => {
            let values = project::sweep(range).transpose()?.into_iter().flatten();
            let variants = values.map(|value| Ok((Some(value), with_param(&files, name, &value.to_string())?)));
            Ok((Some(name.clone()), variants.collect::<Result<_, Error>>()?))
        }
        _ => Err(Error::SeveralSweeps),
    }
}
