import { REMOTE_DATA_JSON_URL } from '@pydantic/genai-prices';
import { Command, Option } from 'commander';
import { printNote, printResult } from '@/cli/output';
import { type RefreshOptions, refreshPrices } from './prices/refresh';

const GPU_FEED = 'https://raw.githubusercontent.com/adriannutiu/gpu-rental-prices/main/data/latest.json';
const HOSTED_COMPANIONS = {
  liveFeed: 'https://models.dev/api.json',
  checkDates: 'https://raw.githubusercontent.com/pydantic/genai-prices/main/prices/providers',
};

new Command('npm run refresh-prices --')
  .description('Update the GPU and hosted prices in data/, and print the differences.')
  .option('--gpu-feed <url|file>', 'GPU rental prices', GPU_FEED)
  .option('--hosted-feed <url|file|package>', 'hosted API prices', REMOTE_DATA_JSON_URL)
  .option('--hosted-date <YYYY-MM-DD>', 'the day that a hosted file or the package was made')
  .option('--live-feed <url|file>', 'which hosted offers are live (default, with the default hosted feed: models.dev)')
  .option('--check-dates <url|folder>', "genai-prices' provider files (default, with the default hosted feed: its own)")
  .option('--add-provider <id...>', 'GPU providers to follow from now on')
  .addOption(new Option('--only <feed>', 'refresh one list').choices(['gpu', 'hosted']))
  .option('--data-dir <folder>', 'where the price lists are', 'data')
  .option('--dry-run', 'print the differences and write nothing')
  .action(async (options: RefreshOptions) => {
    // A saved hosted feed is refreshed without a network.
    const companions = options.hostedFeed === REMOTE_DATA_JSON_URL && HOSTED_COMPANIONS;
    const report = await refreshPrices({ ...companions, ...options });
    printResult({}, report, () => report);
  })
  .parseAsync()
  .catch((error: Error) => {
    printNote(`${error.message}\nThe data is unchanged.`);
    process.exitCode = 1;
  });
