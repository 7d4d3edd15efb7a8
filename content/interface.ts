export const INTERFACE_TEXT = {
  en: { manual: 'Manual', otherLanguage: 'Français' },
  fr: { manual: 'Manuel', otherLanguage: 'English' },
};
