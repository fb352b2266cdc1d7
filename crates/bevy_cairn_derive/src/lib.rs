//! The derive macros of `bevy_cairn`, which exports them.

use proc_macro::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Variant, parse_macro_input};

/// Makes each variant of an enum a collision layer, up to 32.
///
/// The variant marked `#[default]`, or else the first, is the layer of colliders that name none.
#[proc_macro_derive(PhysicsLayer)]
pub fn derive_physics_layer(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let layers = match layers_of(&input) {
        Ok(layers) => layers,
        Err(error) => return error.into_compile_error().into(),
    };
    let (name, all) = (&input.ident, u32::MAX >> (32 - layers.len()));
    let arms = layers.iter().enumerate().map(|(index, layer)| {
        let (layer, bit) = (&layer.ident, 1u32 << index);
        quote!(Self::#layer { .. } => #bit)
    });
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    quote! {
        impl #generics ::bevy_cairn::PhysicsLayer for #name #arguments #bounds {
            fn to_bits(&self) -> u32 {
                match self { #(#arms,)* }
            }

            fn all_bits() -> u32 {
                #all
            }
        }
    }
    .into()
}

/// In the order of their bits.
fn layers_of(input: &DeriveInput) -> Result<Vec<&Variant>, Error> {
    let Data::Enum(data) = &input.data else {
        return Err(Error::new_spanned(
            &input.ident,
            "`PhysicsLayer` is for an enum",
        ));
    };
    let mut layers = Vec::from_iter(&data.variants);
    if !(1..=32).contains(&layers.len()) {
        let cause = format!(
            "there must be 1 to 32 layers, but there are {}",
            layers.len()
        );
        return Err(Error::new_spanned(&input.ident, cause));
    }
    if let Some(layer) = layers.iter().find(|layer| !layer.fields.is_empty()) {
        return Err(Error::new_spanned(layer, "a layer can have no fields"));
    }
    layers.sort_by_key(|layer| !layer.attrs.iter().any(|own| own.path().is_ident("default")));
    Ok(layers)
}
