export interface MailSettings {
  url: string;
  from: string;
}

export interface AccountSettings {
  siteUrl: string;
  /** Otherwise it takes an invitation. */
  isSignUpOpen: boolean;
  mail: MailSettings | undefined;
  /** The calls a month that the site's visitors share. */
  demoCalls: number;
}
