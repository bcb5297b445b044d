//! The facts that set up a run: the network, its faults, the clock, the sentinel and a new cast.

use logic::Variables;
use model::Clock;
use syntax::{Diagnostic, Edit, Kind, Tree, near_miss};

use crate::params::whole_number;
use crate::{Delay, Network, Recovery, Scenario, Sentinel};

pub(crate) fn is_setting(fact: &Tree) -> bool {
    matches!(
        fact.callable(),
        Some(("network" | "may_wait" | "faults" | "verify_from", [_]) | ("clock", [_] | [_, _]))
            | Some(("new_cast", []))
            | Some(("sentinel", [] | [Tree { kind: Kind::List(..), .. }]))
    )
}

/// For a fact that nothing asks about: a warning, if it is nearly a setting.
pub(crate) fn misspelling(fact: &Tree) -> Option<Diagnostic> {
    let (name, arguments) = fact.callable()?;
    let settings: &[&str] = match arguments {
        [] | [Tree { kind: Kind::List(..), .. }] => &["sentinel", "faults"],
        [Tree { kind: Kind::Integer(_), .. }, ..] => &["clock", "verify_from"],
        [_] => &["network", "may_wait", "faults", "clock"],
        [_, _] => &["clock"],
        _ => &[],
    };
    let near = near_miss(name, settings.iter().copied().filter(|setting| name.starts_with(&setting[..1])))?;
    let message = format!("`{name}` is no setting, so this is only a fact. Did you mean `{near}`?");
    Some(Diagnostic::warning(fact.span, message).with_nearest(fact, [near]))
}

/// For a fact that nothing asks about: a warning, if Prolog or another language would take it for a directive.
pub(crate) fn directive(fact: &Tree) -> Option<Diagnostic> {
    const LOADS: [&str; 8] =
        ["include", "import", "consult", "use_module", "ensure_loaded", "load", "load_files", "require"];
    const OTHERS: [&str; 6] = ["dynamic", "discontiguous", "module", "initialization", "set_prolog_flag", "op"];
    let (name, [_, ..]) = fact.callable()? else { return None };
    let advice = if LOADS.contains(&name) {
        " All the files of a project are read together, so put that one beside this."
    } else {
        ""
    };
    let message = format!("There is no directive `{name}`, so this is only a fact, and has no effect.{advice}");
    (LOADS.contains(&name) || OTHERS.contains(&name)).then(|| Diagnostic::warning(fact.span, message))
}

/// The scenario's params must be known.
pub(crate) fn apply(settings: &[Tree], scenario: &mut Scenario, diagnostics: &mut Vec<Diagnostic>) {
    let mut network = None;
    for setting in settings {
        let applied = match setting.callable().unwrap_or_default() {
            ("network", [delay]) if matches!(delay.callable(), Some(("delay", [_] | [_, _]))) => {
                add_delay(delay, scenario)
            }
            ("network", [kind]) => set_network(kind, &mut network),
            ("may_wait", [role]) => {
                scenario.may_wait.push(Variables::default().template(role));
                Ok(())
            }
            ("faults", [budgets]) => {
                set_faults(budgets, scenario);
                Ok(())
            }
            ("verify_from", [steps]) => whole_number(steps, &scenario.params, "a number of steps")
                .map(|count| scenario.verify_from = Some((count.try_into().unwrap_or(usize::MAX), steps.span))),
            ("clock", [limit, manner @ ..]) => set_clock(limit, manner.first(), scenario),
            ("new_cast", _) => Ok(()),
            (_, powers) => set_sentinel(powers.first(), scenario),
        };
        diagnostics.extend(applied.err());
    }
    // The delay of all other messages may be written first.
    syntax::order::sort_by_key(&mut scenario.delays, |delay| delay.message.is_variable());
    if let Some(delay) = scenario.delays.first().filter(|_| scenario.clock.is_none()) {
        let error = Diagnostic::error(delay.span, "A message can take time only if there is a clock.");
        let line = settings.iter().find(|it| it.span.file == delay.span.file && it.span.end >= delay.span.end);
        let edit = Edit::before(line.map_or(delay.span, |it| it.span), "clock(forever, urgent).\n");
        diagnostics.push(error.with_fix("Add `clock(forever, urgent).`", [edit]));
    }
    scenario.network = network.unwrap_or_default();
    scenario.has_settings = settings.iter().any(|setting| !matches!(setting.callable(), Some(("verify_from", _))));
}

fn set_network(kind: &Tree, so_far: &mut Option<Network>) -> Result<(), Diagnostic> {
    let network = match kind.atom() {
        Some("unordered") => Network::Unordered,
        Some("fifo") => Network::Fifo,
        _ => {
            let error = Diagnostic::error(kind.span, "Expected `unordered`, `fifo` or `delay(Least..Most)`.");
            return Err(error.with_nearest(kind, ["unordered", "fifo", "delay"]));
        }
    };
    if *so_far.get_or_insert(network) != network {
        return Err(Diagnostic::error(kind.span, "The network is already set to the other kind."));
    }
    Ok(())
}

fn add_delay(delay: &Tree, scenario: &mut Scenario) -> Result<(), Diagnostic> {
    let Some((range, message)) = delay.callable().and_then(|(_, arguments)| arguments.split_last()) else {
        return Ok(());
    };
    let (least, most) = range.pair("..").unwrap_or((range, range));
    let number = |tree| whole_number(tree, &scenario.params, "a number of ticks");
    let ticks = number(least)?..=number(most)?;
    if ticks.is_empty() {
        return Err(Diagnostic::error(range.span, "Expected the least delay first, as in `1..3`."));
    }
    let message = message.first().map_or(logic::Term::Anonymous, |it| Variables::default().template(it));
    scenario.delays.push(Delay { message, ticks, span: delay.span });
    Ok(())
}

fn set_faults(budgets: &Tree, scenario: &mut Scenario) {
    let items = match &budgets.kind {
        Kind::List(items, _) => &items[..],
        _ if budgets.atom() == Some("[]") => &[],
        _ => std::slice::from_ref(budgets),
    };
    scenario.faults_span = Some(budgets.span);
    for item in items {
        let (budget, count) = match item.callable() {
            Some(("lose", [count])) => (&mut scenario.faults.lose, count),
            Some(("duplicate", [count])) => (&mut scenario.faults.duplicate, count),
            Some(("crash", [count])) => (&mut scenario.faults.crash, count),
            Some(("recover", [start @ role] | [start, role])) if start.callable().and(role.callable()).is_some() => {
                let mut variables = Variables::default();
                let [start, role] = [start, role].map(|it| variables.template(it));
                scenario.recoveries.push(Recovery { start, role, span: item.span });
                continue;
            }
            _ => {
                let mistake =
                    Diagnostic::error(item.span, "Expected `lose(N)`, `duplicate(N)`, `crash(N)` or `recover(Role)`.");
                scenario.property_errors.push(mistake.with_nearest(item, ["lose", "duplicate", "crash", "recover"]));
                continue;
            }
        };
        match whole_number(count, &scenario.params, "how often it may happen") {
            Ok(count) => *budget = count.try_into().unwrap_or(u32::MAX),
            Err(mistake) => scenario.property_errors.push(mistake),
        }
    }
}

fn set_clock(limit: &Tree, manner: Option<&Tree>, scenario: &mut Scenario) -> Result<(), Diagnostic> {
    if let Some(manner) = manner.filter(|manner| manner.atom() != Some("urgent")) {
        return Err(Diagnostic::error(manner.span, "Expected `urgent`.").with_spelling(manner.span, "urgent"));
    }
    let last = match limit.atom() {
        Some("forever") if scenario.params.iter().all(|param| param.name != "forever") => None,
        Some(word)
            if scenario.params.iter().all(|param| param.name != word) && near_miss(word, ["forever"]).is_some() =>
        {
            let error = Diagnostic::error(limit.span, "Expected the clock's last time, or `forever`.");
            return Err(error.with_spelling(limit.span, "forever"));
        }
        _ => Some(whole_number(limit, &scenario.params, "the clock's last time")?),
    };
    (scenario.clock, scenario.clock_span) = (Some(Clock { last, is_urgent: manner.is_some() }), Some(limit.span));
    Ok(())
}

fn set_sentinel(powers: Option<&Tree>, scenario: &mut Scenario) -> Result<(), Diagnostic> {
    let sentinel = scenario.sentinel.insert(Sentinel::default());
    let Some(Tree { kind: Kind::List(powers, _), .. }) = powers else { return Ok(()) };
    for power in powers {
        match power.callable() {
            Some(("content", [])) => sentinel.compares_content = true,
            Some(("evict", [Tree { kind: Kind::Integer(count @ 1..), .. }])) => {
                sentinel.evicts = u32::try_from(*count).ok()
            }
            _ => {
                let message = "Expected `content`, or `evict(N)` with a number of offences.";
                return Err(Diagnostic::error(power.span, message).with_nearest(power, ["content", "evict"]));
            }
        }
    }
    Ok(())
}
