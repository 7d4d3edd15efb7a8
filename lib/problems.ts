import { OperatorError } from './errors';

/** What a person can get wrong in the dashboard, which has words for each in both languages. */
export type ProblemCode =
  | 'bad_request'
  | 'cross_site'
  | 'signed_out'
  | 'too_many_attempts'
  | 'bad_email'
  | 'bad_password'
  | 'wrong_credentials'
  | 'wrong_password'
  | 'email_taken'
  | 'invitation_needed'
  | 'bad_link'
  | 'account_revoked'
  | 'no_mail'
  | 'no_such_key'
  | 'already_rotated'
  | 'too_many_keys'
  | 'bad_name'
  | 'bad_scopes'
  | 'bad_origin'
  | 'too_many_origins'
  | 'bad_expiry'
  | 'file_too_large'
  | 'too_many_rows'
  | 'row_too_long'
  | 'empty_file'
  | 'not_a_spreadsheet'
  | 'old_workbook'
  | 'damaged_file'
  | 'open_quote'
  | 'extra_cells'
  | 'several_sheets'
  | 'no_columns';

/** Its message is for the command. The dashboard words it afresh, from its code and the values that it concerns. */
export class Problem extends OperatorError {
  constructor(
    readonly problem: ProblemCode,
    message: string,
    readonly values: string[] = [],
  ) {
    super(message);
  }
}
