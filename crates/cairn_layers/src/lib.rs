//! Finds which modules of a crate use which, seen through re-exports.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};

/// The segments of a path. That of a module is from the crate's root.
type Segments = Vec<String>;

/// For each module, those that it uses.
pub type Uses = BTreeMap<String, BTreeSet<String>>;

#[derive(Default)]
struct Module {
    /// Each with the name that it binds, which for a glob is `*`.
    imports: Vec<(String, Segments)>,
    has_private_glob: bool,
    /// It is in its parent's file.
    is_inline: bool,
    paths: Vec<Segments>,
    children: Vec<ItemMod>,
}

impl Module {
    fn add_tree(&mut self, mut path: Segments, tree: &UseTree, is_private: bool) {
        let (name, last) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_tree(path, &step.tree, is_private);
            }
            UseTree::Group(group) => {
                return (group.items.iter())
                    .for_each(|tree| self.add_tree(path.clone(), tree, is_private));
            }
            UseTree::Name(own) => (own.ident.to_string(), Some(&own.ident)),
            UseTree::Rename(own) => (own.rename.to_string(), Some(&own.ident)),
            UseTree::Glob(_) => {
                let is_of_enum = path
                    .last()
                    .is_some_and(|last| last.starts_with(char::is_uppercase));
                let is_within = ["crate", "super"].contains(&path[0].as_str());
                self.has_private_glob |= is_private && is_within && !is_of_enum;
                ("*".into(), None)
            }
        };
        path.extend(last.map(ToString::to_string));
        self.imports.push((name, path));
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_tree(
            Vec::new(),
            &item.tree,
            matches!(item.vis, Visibility::Inherited),
        );
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        self.children
            .extend((item.ident != "tests").then(|| item.clone()));
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(
            path.segments
                .iter()
                .map(|own| own.ident.to_string())
                .collect(),
        );
        visit::visit_path(self, path);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    fn read(
        &mut self,
        source: &Path,
        name: Segments,
        inline: Option<&[syn::Item]>,
    ) -> Result<(), Box<dyn Error>> {
        let mut module = Module::default();
        if let Some(items) = inline {
            module.is_inline = true;
            items.iter().for_each(|item| module.visit_item(item));
        } else {
            let folder = source.join(name.join("/"));
            let files = [
                folder.join("lib.rs"),
                folder.join("mod.rs"),
                folder.with_extension("rs"),
            ];
            let file = files
                .iter()
                .find(|file| file.exists())
                .ok_or(format!("no file for {name:?}"))?;
            module.visit_file(&syn::parse_file(&std::fs::read_to_string(file)?)?);
        }
        for child in &module.children {
            let name = [name.clone(), vec![child.ident.to_string()]].concat();
            self.read(
                source,
                name,
                child.content.as_ref().map(|(_, items)| &items[..]),
            )?;
        }
        self.0.insert(name, module);
        Ok(())
    }

    /// The module that defines what `path` names in `from`. None if that is in another crate.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<Segments> {
        let Some((first, rest)) = path.split_first() else {
            return Some(from.to_vec());
        };
        let child = [from, std::slice::from_ref(first)].concat();
        match first.as_str() {
            "crate" => self.resolve(&[], rest),
            "super" => self.resolve(from.split_last()?.1, rest),
            "self" => self.resolve(from, rest),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            _ => self.follow(from, first).unwrap_or(Some(from.to_vec())),
        }
    }

    /// Where a name comes from, if `module` imports it.
    fn follow(&self, module: &[String], name: &str) -> Option<Option<Segments>> {
        let is_within = |path: &Segments| {
            ["crate", "super", "self"].contains(&path[0].as_str())
                || self.0.contains_key(&[module, &path[..1]].concat())
        };
        let imports = &self.0[module].imports;
        if let Some((_, path)) = imports.iter().find(|(own, _)| own == name) {
            // A macro is exported by its bare name.
            return (path.len() > 1)
                .then(|| is_within(path).then(|| self.resolve(module, path))?);
        }
        let mut globs = imports
            .iter()
            .filter(|(own, path)| own == "*" && is_within(path));
        globs.find_map(|(_, path)| self.follow(&self.resolve(module, path)?, name))
    }
}

/// What the modules in the folder `source` use. Each is counted with its file, or with its
/// ancestor at `depth`.
pub fn uses(source: &Path, depth: usize) -> Result<Uses, Box<dyn Error>> {
    let (mut all, mut uses) = (Crate::default(), Uses::new());
    all.read(source, Vec::new(), None)?;
    let label = |name: &[String]| {
        name[..(name.len() - usize::from(all.0[name].is_inline)).min(depth)].join("::")
    };
    // The root only re-exports.
    for (name, module) in all.0.iter().filter(|(name, _)| !label(name).is_empty()) {
        if module.has_private_glob {
            return Err(format!(
                "{} must name what it imports from its own crate",
                name.join("::")
            )
            .into());
        }
        let paths = module
            .imports
            .iter()
            .map(|(_, path)| path)
            .chain(&module.paths);
        let used = paths
            .filter_map(|path| all.resolve(name, path))
            .map(|used| label(&used));
        uses.entry(label(name))
            .or_default()
            .extend(used.filter(|used| *used != label(name) && !used.is_empty()));
    }
    Ok(uses)
}

/// The uses that lead back to their user, each as the shortest such circle.
pub fn circles(uses: &Uses) -> BTreeSet<Vec<&str>> {
    let circle_from = |start| {
        let (mut trails, mut seen) = (
            std::collections::VecDeque::from([vec![start]]),
            BTreeSet::new(),
        );
        while let Some(trail) = trails.pop_front() {
            for next in uses.get(*trail.last()?).into_iter().flatten() {
                if next == start {
                    return Some(trail);
                } else if seen.insert(next) {
                    trails.push_back([&trail[..], &[next.as_str()]].concat());
                }
            }
        }
        None
    };
    uses.keys()
        .filter_map(|start| circle_from(start.as_str()))
        .collect()
}
