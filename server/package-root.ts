/** The folder that holds `data/`. Next runs from it; the CLI runs from anywhere, and so names it. */
export const packageRoot = (): string => process.env.TOKENBILL_ROOT ?? process.cwd();
