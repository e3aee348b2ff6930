export default {
  test: {
    include: ['{packages,scripts,test}/**/*.test.ts'],
    globalSetup: 'test/global-setup.ts',
    testTimeout: 60_000,
  },
};
