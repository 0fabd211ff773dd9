package app;

import org.junit.jupiter.api.extension.*;

/** Shares one fixture among all classes. */
class Home implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return true;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).computeIfAbsent("home", key -> Cases.rootStore());
    }
}
