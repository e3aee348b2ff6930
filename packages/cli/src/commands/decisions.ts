export const help: string = '';

export async function run(): Promise<number> {
  throw new Error('this command is not built yet');
}
