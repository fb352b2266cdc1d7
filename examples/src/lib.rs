//! Example scenes for Cairn
