import { type CSSVariablesResolver, createTheme } from "@mantine/core";

const compact = { defaultProps: { size: "xs" } };

export const theme = createTheme({
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  fontFamilyMonospace: "ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace",
  fontSizes: { xs: "0.78rem", sm: "0.84rem", md: "0.9rem" },
  headings: { fontWeight: "600" },
  primaryShade: 8,
  defaultRadius: 6,
  cursorType: "pointer",
  respectReducedMotion: true,
  colors: {
    dark: [
      "#dfe3ea",
      "#c3c9d4",
      "#a0a8b7",
      "#6f7889",
      "#3a4150",
      "#2e3441",
      "#232833",
      "#1a1e27",
      "#14171e",
      "#0f1116",
    ],
  },
  components: {
    ActionIcon: { defaultProps: { variant: "subtle", color: "gray" } },
    Autocomplete: compact,
    Button: compact,
    Checkbox: compact,
    Drawer: { defaultProps: { position: "right", closeButtonProps: { "aria-label": "Close" } } },
    InputWrapper: { defaultProps: { size: "xs", inputWrapperOrder: ["label", "input", "description", "error"] } },
    Menu: { defaultProps: { shadow: "md", withInitialFocusPlaceholder: false } },
    Modal: {
      defaultProps: {
        closeButtonProps: { "aria-label": "Close" },
        transitionProps: { duration: 100 },
        overlayProps: { backgroundOpacity: 0.4 },
      },
    },
    MultiSelect: compact,
    NativeSelect: compact,
    NumberInput: compact,
    PasswordInput: compact,
    SegmentedControl: compact,
    Select: compact,
    Switch: compact,
    TagsInput: compact,
    Textarea: compact,
    TextInput: compact,
    Tooltip: { defaultProps: { openDelay: 350, fz: "xs", maw: 340, multiline: true } },
  },
});

/** Mantine's own greys and reds are too faint for small text. */
export const readableColors: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-dimmed": "#5b6573",
    "--mantine-color-placeholder": "#6c7581",
    "--mantine-color-error": "#c92a2a",
    "--mantine-color-red-text": "#c92a2a",
    "--mantine-color-green-text": "#23762f",
    "--mantine-color-green-light-color": "#1d6428",
    "--mantine-color-yellow-text": "#8a5a00",
    "--mantine-color-yellow-light-color": "#7a4f00",
    "--mantine-color-red-light-color": "#ad2020",
  },
  dark: { "--mantine-color-placeholder": "#8f98a8", "--mantine-color-error": "#ff8787" },
});
