import { createTransport } from 'nodemailer';
import type { PageLanguage } from './links';
import type { MailSettings } from './settings';

const RESET = {
  en: {
    subject: 'Choose a new unmap password',
    text: (link: string) =>
      `Open this link to choose a new password. It works once, for an hour.\n\n${link}\n\nIf you did not ask for it, ignore this message: your password stays as it is.\n`,
  },
  fr: {
    subject: 'Choisissez un nouveau mot de passe unmap',
    text: (link: string) =>
      `Ouvrez ce lien pour choisir un nouveau mot de passe. Il ne sert qu’une fois et expire dans une heure.\n\n${link}\n\nSi vous n’avez rien demandé, ignorez ce message : votre mot de passe reste le même.\n`,
  },
};

export async function mailResetLink(
  { url, from }: MailSettings,
  to: string,
  link: string,
  language: PageLanguage,
): Promise<void> {
  const { subject, text } = RESET[language];
  await createTransport(url).sendMail({ from, to, subject, text: text(link) });
}
