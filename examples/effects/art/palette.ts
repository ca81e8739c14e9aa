export const NIGHT = "#11132a";
export const PANEL = "#1d2145";
export const DUSK = "#343a72";
export const MIST = "#9298cc";
export const CREAM = "#fbf0d9";
export const GOLD = "#f6c165";
export const CORAL = "#f27a6b";
export const TEAL = "#56c7c0";
